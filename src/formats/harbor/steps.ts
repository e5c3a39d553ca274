/* The steps of an ATIF trajectory. Each agent's converter fills them in a way of its own. */
import { sum } from '../../common/collections.ts';
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { numberOf, stringOf, textOf } from '../../conversation/parts.ts';
import { stopOf } from '../../conversation/stops.ts';
import type { About, At } from '../../conversation/types.ts';
import { addUsage, usageBesideCache, usageOf } from '../../conversation/usage.ts';
import { UUID, wordOf } from '../../conversation/words.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import type { RecordOf } from '../../input/validation.ts';
import type { Lack, Usage } from '../../model/report.ts';
import { fencedCommandIn, writtenCallOf } from '../chat.ts';
import { actionIn, readOutcome } from './tools.ts';
import { keystrokesOf, Terminal } from './terminal.ts';

type Trajectory = RecordOf<'harbor#trajectory'>;
type Step = Trajectory['steps'][number];
type Observed = RecordOf<'harbor#observed'>;

export interface Filed {
  record: Trajectory;
  log: SourceLog;
  line: number;
}

/** A file that a trajectory names. */
export interface Link {
  path: string;
  read(file: Filed): Link[];
  missing: Remark;
}

interface ReaderOptions {
  parent?: TrajectoryReader;
  /** Nothing else will be read into its thread but what it names. */
  isWhole?: boolean;
}

const UNREADABLE =
  /^(?:Previous response had parsing errors|Please always provide EXACTLY ONE action|Format error|Tool call error:)/;
/** What Codex and Claude Code say in the user's name. */
const INJECTED = /^(?:<(?:environment_context|user_instructions|system-reminder)>|# AGENTS\.md instructions)/;

/** Fills one thread. */
export class TrajectoryReader {
  readonly thread: ThreadWriter;
  readonly #key: string;
  readonly #agent: string;
  readonly #parent?: TrajectoryReader;
  readonly #terminal: Terminal;
  /** The ids of the calls that wait for a result. */
  readonly #open = new Set<string>();
  readonly #sidechains = new Map<unknown, TrajectoryReader>();
  /** The tokens of the steps of the whole run, and the totals that each of its parts states. */
  readonly #spent: { counted?: Usage; stated: { usage?: Usage; cost?: number }[] };
  #serial = 0;
  #lastTime = 0;
  #hasPrompt = false;
  #hasExitCodes = false;
  #hasTimes = false;
  #hasChildren = false;

  constructor(
    private readonly conversations: Conversations,
    { record, log, line }: Filed,
    { parent, isWhole }: ReaderOptions,
  ) {
    const { agent, session_id: session = '', steps } = record;
    this.#agent = agent.name;
    this.#parent = parent;
    this.#spent = parent ? parent.#spent : { stated: [] };
    this.#key = parent ? `${parent.#key}:${++parent.#serial}` : `atif:${log.path}:${line}:${log.records}`;
    // Its subagents can have the same session id, and unrelated runs the same placeholder.
    const hasChildren =
      record.subagent_trajectories?.length || linksIn(record).length > 0 || steps.some(isSidechain);
    if (UUID.test(session)) conversations.hide(session);
    this.thread = conversations.open(
      { source: log.at(line) },
      {
        producer: wordOf(agent.name.replaceAll(' ', '-')) ?? 'ATIF',
        id: this.#key,
        sessionId: isWhole && !hasChildren && UUID.test(session) ? session : undefined,
        parentId: parent && parent.#key,
      },
    );
    this.thread.describe({
      version: agent.version === 'unknown' ? undefined : agent.version,
      model: agent.model_name,
      cwd: stringOf([agent.extra?.cwd ?? agent.extra?.cwds].flat()[0]) ?? parent?.thread.about.cwd,
    });
    this.#terminal = new Terminal(this.thread);
  }

  /** Returns the files that it names. */
  read(file: Filed, isContinuation = false): Link[] {
    const { record, log, line } = file;
    const { thread } = this;
    const steps = record.steps.filter((step) => !step.is_copied_context);
    const embedded = new Set(record.subagent_trajectories);
    // By the specification, the prompt's tokens include the cached ones.
    const isBesideCache = steps.some(({ metrics: m }) => (m?.cached_tokens ?? 0) > (m?.prompt_tokens ?? 0));
    const count = isBesideCache ? usageBesideCache : usageOf;
    const links: Link[] = [];
    thread.touch({ source: log.at(line) });
    thread.withhold('other', [
      record.notes,
      record.agent.extra?.agent_config,
      record.agent.extra?.llm_kwargs,
    ]);
    for (const step of record.steps) if (step.is_copied_context) thread.withhold('prompt', step.message);

    for (const step of steps) {
      const at = { source: log.at(line), time: log.time(step.timestamp, line) };
      const reader = isSidechain(step) && !this.#parent ? this.#sidechain(file, step) : this;
      const {
        prompt_tokens: input,
        completion_tokens: output,
        cached_tokens: cached,
        extra,
      } = step.metrics ?? {};
      const usage = count(
        input,
        output,
        cached,
        numberOf(extra?.cache_creation_input_tokens ?? extra?.cache_creation_tokens),
      );
      this.#spent.counted = addUsage(this.#spent.counted, usage);
      this.#hasTimes ||= at.time !== undefined;
      if (step.source === 'agent') reader.#readAgent(at, step, usage);
      else reader.#readOther(at, step);
      reader.#lastTime = at.time ?? 0;
      for (const observed of step.observation?.results ?? [])
        links.push(...this.#readSubagents(file, step, observed, embedded));
    }
    for (const child of embedded) links.push(...this.#readChild({ ...file, record: child }));

    const { final_metrics: totals = {}, continued_trajectory_ref: next } = record;
    const stepCosts = sum(steps.map(({ metrics }) => metrics?.cost_usd ?? 0));
    if (!this.#parent)
      this.#state(isContinuation, {
        usage: count(totals.total_prompt_tokens, totals.total_completion_tokens, totals.total_cached_tokens),
        cost: totals.total_cost_usd ?? stepCosts,
      });
    if (!next) return links;
    const message = 'The trajectory goes on in another file, which was not read.';
    const missing = { path: log.path, problem: { code: 'missing-end' as const, message, line } };
    return [...links, { path: next, read: (part) => this.read(part, true), missing }];
  }

  /** The trial is over, so a call with no result was cut short with its agent. */
  interrupt(at: At): void {
    for (const id of this.#open) this.thread.result(at, id, { status: 'interrupted' });
    this.#open.clear();
    for (const sidechain of this.#sidechains.values()) sidechain.interrupt(at);
  }

  /** A continuation's totals include those before it. Some totals leave out the subagents. */
  #state(isContinuation: boolean, totals: { usage?: Usage; cost?: number }): void {
    const { stated, counted } = this.#spent;
    if (isContinuation) stated.pop();
    stated.push(totals);
    const usage = stated.map((each) => each.usage).reduce(addUsage);
    const lacks: Lack[] = [];
    if (!this.#hasTimes) lacks.push('times');
    if (!usage && !counted) lacks.push('tokens');
    if (!this.#hasExitCodes) lacks.push('exit codes');
    this.thread.describe({
      usage:
        usage && usage.inputTokens >= (counted?.inputTokens ?? 0) && !this.#hasChildren ? usage : undefined,
      cost: sum(stated.map(({ cost = 0 }) => cost)) || undefined,
      lacks,
    });
  }

  #readOther(at: At, { source, message, observation, extra }: Step): void {
    const { thread } = this;
    const text = textOf(message);
    const isTerminus = this.#agent.startsWith('terminus');
    const isCompaction =
      isObject(extra?.context_management) || text.startsWith('Performed context summarization');
    if (isCompaction) thread.notice(at, { what: 'compaction' });
    else if (source === 'system' && !isTerminus && !this.#hasPrompt) thread.attach('System prompt', text);
    else if ((source === 'system' && this.#hasPrompt) || INJECTED.test(text)) thread.withhold('prompt', text);
    else {
      // Terminus hands over to itself after a compaction, which is no new task.
      thread.prompt(at, message, isTerminus && this.#hasPrompt ? 'queued' : undefined);
      if (isTerminus) this.#terminal.begin(text);
      this.#hasPrompt = true;
    }
    for (const observed of observation?.results ?? [])
      if (this.#open.has(observed.source_call_id ?? '')) this.#readResult(at, observed, extra);
      else thread.withhold('output', observed.content);
  }

  #readAgent(end: At, step: Step, usage: Usage | undefined): void {
    const { thread } = this;
    const { extra, message } = step;
    const results = step.observation?.results ?? [];
    const text = textOf(message);
    const answered = step.tool_calls?.length ? undefined : stringOf(extra?.tool_call_id);
    // OpenClaw gives each result a step of its own.
    if (answered !== undefined)
      return this.#readResult(end, { content: message, ...results[0], source_call_id: answered }, extra);

    const keystrokes =
      this.#agent.startsWith('terminus') ||
      step.tool_calls?.some((call) => isObject(call.arguments) && 'keystrokes' in call.arguments)
        ? keystrokesOf(step)
        : undefined;
    // Terminus stamps a step once it has waited for the commands.
    const time =
      end.time && Math.max(end.time - (keystrokes?.waited ?? 0), Math.min(this.#lastTime, end.time));
    const at = { ...end, time };

    // Claude Code's converter splits a response, and counts its tokens in the first part.
    if (usage || this.#agent !== 'claude-code' || !step.tool_calls?.length)
      thread.respond(at, {
        id: String(++this.#serial),
        model: step.model_name,
        usage,
        stop: stopOf(extra?.stop_reason),
      });
    thread.say(at, 'thinking', step.reasoning_content === text ? undefined : step.reasoning_content);
    const shown = results.map(({ content }) => textOf(content)).join('\n');
    if (UNREADABLE.test(shown) && !step.tool_calls?.length) {
      thread.say(at, 'answer', text);
      thread.withhold('prompt', shown);
      return thread.notice(at, { what: 'no-call' });
    }
    if (keystrokes) {
      thread.say(at, 'answer', text);
      return this.#terminal.type(at, end, keystrokes, results.length > 0 ? shown : undefined);
    }

    const calls =
      step.tool_calls?.map(({ tool_call_id: id, function_name: tool, arguments: input }) => ({
        id,
        tool,
        input,
      })) ?? this.#callsWrittenIn(text);
    if (calls.length === 0 || !/^Executed \S+(?: \S+)?$/.test(text))
      thread.say(at, 'answer', step.tool_calls ? text : text.split('<function=')[0]);
    const ids = calls.map(({ id = '', tool, input }) => {
      const action = actionIn(tool, input);
      const own = id || `call ${++this.#serial}`;
      if (action.does === 'answer' && isObject(input)) thread.say(at, 'answer', stringOf(input.message));
      thread.call(at, { id: own, tool, input, action });
      this.#open.add(own);
      return { own, isOver: action.does === 'answer' || tool === 'web_search_call' };
    });
    const named = new Set(results.map(({ source_call_id: id }) => id));
    const unnamed = ids.filter(({ own }) => !named.has(own));
    for (const observed of results) {
      const id =
        observed.source_call_id ||
        unnamed.shift()?.own ||
        (calls.length === 0 ? this.#open.keys().next().value : undefined);
      if (id === undefined) thread.withhold('output', observed.content);
      else this.#readResult(at, { ...observed, source_call_id: id }, extra);
    }
    // Nothing replies to the call that hands in the work, or to one that ran at the provider.
    for (const { own, isOver } of ids)
      if (isOver && this.#open.delete(own)) thread.result(at, own, { status: 'ok' });
  }

  #callsWrittenIn(text: string): { id?: string; tool: string; input: unknown }[] {
    const written = text.split('<function=')[1];
    if (written !== undefined) return [writtenCallOf(written)];
    const command = this.#agent === 'mini-swe-agent' ? fencedCommandIn(text) : undefined;
    return command === undefined ? [] : [{ tool: 'bash', input: { command } }];
  }

  #readResult(
    at: At,
    { source_call_id: id = '', content, extra }: Observed,
    ofStep: JsonObject | undefined,
  ): void {
    const hasExitCode = readOutcome(this.thread, at, id, this.#agent, content, { ...ofStep, ...extra });
    this.#hasExitCodes ||= hasExitCode;
    this.#open.delete(id);
  }

  #readSubagents(file: Filed, step: Step, observed: Observed, embedded: Set<Trajectory>): Link[] {
    const isOwnRequest = step.source === 'system';
    const callId = observed.source_call_id ?? step.tool_calls?.[0]?.tool_call_id;
    const about = isOwnRequest ? { purpose: 'compaction', lacks: ['ending' as const] } : { callId };
    const { path } = file.log;
    const message = "A subagent's trajectory is missing, and with it its steps and tokens.";
    const missing: Remark = isOwnRequest
      ? { path, note: 'A request that summarised the context is not shown: its file was not read.' }
      : { path, problem: { code: 'missing-subagent', message, line: file.line } };
    this.#hasChildren ||= !isOwnRequest && !!observed.subagent_trajectory_ref?.length;
    return (observed.subagent_trajectory_ref ?? []).flatMap((ref) => {
      const id = ref.trajectory_id === undefined ? 'session_id' : 'trajectory_id';
      const child = [...embedded].find((each) => each[id] === ref[id]);
      const read = (found: Filed): Link[] => this.#readChild(found, about);
      if (child && embedded.delete(child)) return read({ ...file, record: child });
      return { path: ref.trajectory_path ?? '', read, missing };
    });
  }

  #readChild(file: Filed, about: About = {}): Link[] {
    const child = new TrajectoryReader(this.conversations, file, { parent: this });
    child.thread.describe(about);
    return child.read(file);
  }

  /** Claude Code's converter mixes the steps of subagents with the agent's own. */
  #sidechain(file: Filed, { extra }: Step): TrajectoryReader {
    const reader =
      this.#sidechains.get(extra?.agent_id) ??
      new TrajectoryReader(this.conversations, file, { parent: this });
    reader.thread.describe({ lacks: ['ending'] });
    this.#sidechains.set(extra?.agent_id, reader);
    return reader;
  }
}

/** The names of the other files of its run. */
export function linksIn({
  steps,
  continued_trajectory_ref: next,
  subagent_trajectories: embedded = [],
}: Trajectory): string[] {
  return steps
    .flatMap(({ observation }) => observation?.results ?? [])
    .flatMap(({ subagent_trajectory_ref: refs = [] }) => refs.flatMap((ref) => ref.trajectory_path ?? []))
    .concat(next || [], embedded.flatMap(linksIn));
}

function isSidechain({ extra }: Step): boolean {
  return extra?.is_sidechain === true;
}
