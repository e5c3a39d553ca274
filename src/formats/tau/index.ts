/* tau-bench's list of results, and tau2's simulations. A simulated customer gives the prompts. */
import { posix } from 'node:path';
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { numberOf, textOf } from '../../conversation/parts.ts';
import type { About, At, Grade, TurnEnd } from '../../conversation/types.ts';
import type { JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import { adapted, type Adapter } from '../adapter.ts';
import { Chat, usageOfCompletion } from '../chat.ts';
import type { Format } from '../format.ts';

type Setup = RecordOf<'tau#results'>['info'];

const is = {
  result: validatorFor('tau#result'),
  results: validatorFor('tau#results'),
  simulation: validatorFor('tau#simulation'),
};
const TORN_START =
  /^\s*(?:\[?\s*\{\s*"task_id"\s*:\s*\d+,\s*"reward"|\{\s*"timestamp"[^]{0,80}"info"\s*:\s*\{\s*"git_commit")/;
const HANGS_UP = /###(?:STOP|TRANSFER|OUT-OF-SCOPE)###/;
/** The benchmarks' own tolerance. */
const FULL_REWARD = 1 - 1e-6;
const TAU_BENCH_STEPS = 30;
const ENDS: Record<string, TurnEnd> = {
  user_stop: { how: 'answered' },
  agent_stop: { how: 'answered' },
  max_steps: { how: 'limit', limit: 'turns' },
  timeout: { how: 'limit', limit: 'time' },
  context_window_exceeded: { how: 'limit', limit: 'context' },
  too_many_errors: { how: 'limit' },
};

export const tau: Format = {
  name: 'tau',
  recognises: (record) =>
    ('task_id' in record && (('traj' in record && 'reward' in record) || 'termination_reason' in record)) ||
    ('info' in record && 'tasks' in record && ('simulations' in record || 'simulation_index' in record)),
  recognisesRemnant: (text) => TORN_START.test(text),
  ...adapted((conversations) => new TauAdapter(conversations)),
};

class TauAdapter implements Adapter {
  /** By the folder of each `results.json`, whose simulations can be files of their own. */
  readonly #setups = new Map<string, Setup>();
  readonly #separate: { thread: ThreadWriter; folder: string }[] = [];
  readonly #listed: { log: SourceLog; count: number }[] = [];

  constructor(private readonly conversations: Conversations) {}

  push(record: JsonObject, log: SourceLog, line: number): void {
    const at = { source: log.at(line) };
    const folder = posix.dirname(log.path);
    if ('traj' in record) {
      if (log.accept(is.result, record, line)) this.#readResult(record, at);
    } else if ('termination_reason' in record) {
      const thread = this.#readSimulation(record, log, at);
      if (thread) this.#separate.push({ thread, folder: posix.dirname(folder) });
    } else if (log.check(is.results, record, line)) {
      this.#setups.set(folder, record.info);
      if (!record.simulations?.length)
        this.#listed.push({ log, count: record.simulation_index?.length ?? 0 });
      for (const simulation of record.simulations ?? []) {
        const thread = this.#readSimulation(simulation, log, at);
        thread?.describe(aboutSetup(record.info, thread.about, jobOf(log.path)));
      }
    }
  }

  finish(): Remark[] {
    for (const { thread, folder } of this.#separate)
      thread.describe(aboutSetup(this.#setups.get(folder) ?? {}, thread.about, jobOf(folder)));
    const message = 'It lists simulations whose files were not read.';
    return this.#listed
      .filter(
        ({ log, count }) =>
          this.#separate.filter(({ folder }) => folder === posix.dirname(log.path)).length < count,
      )
      .map(({ log }) => ({ path: log.path, problem: { code: 'missing-end', message } }));
  }

  #readResult({ task_id: task, trial, reward, info = {}, traj }: RecordOf<'tau#result'>, at: At): void {
    const thread = this.conversations.open(at, { producer: 'tau-bench' });
    const chat = new Chat(thread);
    for (const message of traj) {
      if (message === traj.at(-1) && hangsUp(message)) thread.withhold('prompt', message.content);
      else chat.read(at, message);
    }
    thread.attach('Expected answer', info.task);
    // The benchmark grades a conversation when it is over, and leaves no other mark of its step limit.
    if (info.error !== undefined) thread.endTurn(at, { how: 'crash', message: info.error });
    else if (info.reward_info || hangsUp(traj.at(-1))) thread.endTurn(at, { how: 'answered' });
    else if (traj.filter(({ role }) => role === 'assistant').length >= TAU_BENCH_STEPS)
      thread.endTurn(at, { how: 'limit', limit: 'turns' });
    const suite = /^# (airline|retail) /i.exec(textOf(traj[0]?.content))?.[1]!.toLowerCase();
    thread.describe({
      trial: { ...trialOf(task, trial), suite, job: jobOf(at.source.path) },
      grade: info.error === undefined ? gradeOf(reward) : undefined,
      lacks: ['times', 'tokens', 'exit codes', 'ending'],
    });
  }

  #readSimulation(record: unknown, log: SourceLog, { source }: At): ThreadWriter | undefined {
    if (!log.accept(is.simulation, record, source.line)) return undefined;
    const { task_id: task, trial, termination_reason: reason, reward_info: reward, messages = [] } = record;
    const at = (time: unknown): At => ({ source, time: log.time(time, source.line) });
    const thread = this.conversations.open(at(record.start_time), { producer: 'tau2' });
    const chat = new Chat(thread);
    for (const message of messages) {
      // The customer has tools too, and what they do is not the agent's work.
      const isCustomers = message.requestor === 'user' || (message.role === 'user' && !message.content);
      if (isCustomers || (message === messages.at(-1) && hangsUp(message)))
        thread.withhold('prompt', [message.content, message.tool_calls]);
      // The greeting is scripted.
      else if (
        message === messages[0] &&
        message.role === 'assistant' &&
        !message.usage &&
        !message.tool_calls
      )
        thread.withhold('answer', message.content);
      else chat.read(at(message.timestamp), message, { usage: usageOfCompletion(message.usage) });
    }
    thread.endTurn(
      at(record.end_time),
      Object.hasOwn(ENDS, reason) ? ENDS[reason]! : { how: 'crash', code: reason },
    );
    const parts = Object.entries(reward?.reward_breakdown ?? {}).filter(
      ([name]) => reward?.reward_basis?.includes(name) ?? true,
    );
    const failed = parts.filter(([, value]) => (numberOf(value) ?? 1) < FULL_REWARD).map(([name]) => name);
    const isGraded = reward?.reward !== undefined && reason !== 'infrastructure_error';
    thread.describe({
      trial: trialOf(task, trial),
      grade: isGraded
        ? { ...gradeOf(reward.reward!), ...(parts.length > 0 && { checks: { total: parts.length, failed } }) }
        : undefined,
      cost: record.agent_cost,
    });
    return thread;
  }
}

function hangsUp(message: JsonObject | undefined): boolean {
  return message?.role === 'user' && HANGS_UP.test(textOf(message.content));
}

function trialOf(id: string | number, trial: number | undefined): NonNullable<About['trial']> {
  return {
    task: /^\d+$/.test(String(id)) ? `task ${id}` : String(id),
    attempt: trial === undefined ? undefined : trial + 1,
  };
}

function gradeOf(reward: number): Grade {
  return { passed: reward >= FULL_REWARD, scores: [{ name: 'reward', value: reward }] };
}

function aboutSetup(
  { agent_info: agent, environment_info: environment }: Setup,
  { trial }: About,
  job?: string,
): About {
  return { trial: { ...trial!, suite: environment?.domain_name, variant: agent?.llm, job } };
}

function jobOf(path: string): string | undefined {
  return (
    path
      .replace(/\/?results\.json.*$|\.json.*$|^\.$/, '')
      .split('/')
      .at(-1) || undefined
  );
}
