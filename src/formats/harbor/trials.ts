/* The files of a trial make one run, with the verdict of its `result.json`, or else of its verifier. */
import { basename, dirname, posix } from 'node:path';
import { groupBy, sum } from '../../common/collections.ts';
import { plural } from '../../common/units.ts';
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { numberOf } from '../../conversation/parts.ts';
import type { About, At, Grade, TurnEnd } from '../../conversation/types.ts';
import { addUsage, usageOf } from '../../conversation/usage.ts';
import { wordOf } from '../../conversation/words.ts';
import type { JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { parseTime } from '../../input/time.ts';
import type { RecordOf } from '../../input/validation.ts';
import { compareText } from '../../report/order.ts';
import { endOfException } from '../exceptions.ts';
import { folderOf, TRIAL_SUFFIX, trialFolderOf } from './files.ts';
import type { TrajectoryReader } from './steps.ts';

type Result = RecordOf<'harbor#result'>;
type Named = NonNullable<About['trial']>;

interface Trial {
  folder: string;
  /** Of its folder. */
  name: string;
  files: At[];
  reader?: TrajectoryReader;
  /** Stands for it while it has no trajectory. */
  alone?: ThreadWriter;
  config?: RecordOf<'harbor#config'>;
  result?: Result & { at: At };
  rewards?: JsonObject;
  /** By file, since each step of a task has its own. */
  checks: Map<string, NonNullable<Grade['checks']>>;
}

/** From here on, a message quotes the command with the task, or what it printed. */
const QUOTE = /\n|(?<=^Command failed \(exit -?\d+\)):|\s(?:Command|Stdout|Stderr|Output):/i;
const HAS_ZONE = /(?:Z|[+-]\d\d:\d\d)$/;

export class Trials {
  readonly #trials = new Map<string, Trial>();
  readonly #jobs: { path: string; total: number; isOver: boolean }[] = [];

  constructor(private readonly conversations: Conversations) {}

  of(log: SourceLog, folder = trialFolderOf(log.path)): Trial {
    const name = folder === '' || folder === '..' ? folderNameAbove(log) : posix.basename(folder);
    const trial: Trial = this.#trials.get(folder) ?? { folder, name, files: [], checks: new Map() };
    this.#trials.set(folder, trial);
    trial.files.push({ source: log.at(1) });
    // This file may tell more of who ran it, and when.
    trial.alone?.describe({ isNoRun: true });
    trial.alone = undefined;
    return trial;
  }

  /** For a trajectory that was named by itself, or saved right beside its result. */
  above({ path }: SourceLog): Trial | undefined {
    const trial =
      this.#trials.get(trialFolderOf(path)) ?? (folderOf(path) === '' ? this.#trials.get('..') : undefined);
    return trial?.reader ? undefined : trial;
  }

  addResult(result: Result, log: SourceLog, line: number): void {
    const trial = this.of(log, folderOf(log.path));
    // Results that were gathered in one folder, or one file.
    const own = trial.result ? this.of(log, `${log.path}/${result.trial_name}`) : trial;
    for (const { agent_result: used } of [result, ...(result.step_results ?? [])])
      Object.assign(used ?? {}, { rollout_details: undefined, metadata: undefined });
    own.result = { ...result, at: { source: log.at(line) } };
  }

  addConfig(config: RecordOf<'harbor#config'>, log: SourceLog): void {
    this.of(log).config = config;
  }

  addRewards(rewards: JsonObject | undefined, log: SourceLog): void {
    // The job's own result can be a pointer too.
    if (trialFolderOf(log.path) === folderOf(log.path) && !TRIAL_SUFFIX.test(folderOf(log.path))) return;
    const trial = this.of(log);
    if (!/(?:^|\/)steps\/[^/]+\/verifier\//.test(log.path)) trial.rewards = { ...trial.rewards, ...rewards };
  }

  addChecks({ results: { tests } }: RecordOf<'harbor#ctrf'>, log: SourceLog): void {
    const ran = tests.filter(({ status }) => status === 'passed' || status === 'failed');
    const failed = ran.filter(({ status }) => status === 'failed').map(({ name }) => name);
    this.of(log).checks.set(log.path, { total: ran.length, failed });
  }

  addJob({ n_total_trials: total, finished_at: end }: JsonObject, log: SourceLog): void {
    log.records++;
    this.#jobs.push({ path: log.path, total: numberOf(total) ?? 0, isOver: !!end });
  }

  finish(): Remark[] {
    const trials = [...this.#trials.values()].sort(
      (a, b) =>
        compareText(a.result?.started_at ?? '~', b.result?.started_at ?? '~') ||
        compareText(a.folder, b.folder),
    );
    const named = trials.map((trial) => ({ trial, names: namesOf(trial) }));
    for (const attempts of groupBy(named, ({ trial, names }) =>
      JSON.stringify([folderOf(trial.folder), names]),
    ).values())
      for (const [index, { trial, names }] of attempts.entries())
        this.#describe(trial, names && { ...names, attempt: attempts.length > 1 ? index + 1 : undefined });

    const byJob = groupBy(trials, ({ folder }) => folderOf(folder));
    return this.#jobs.flatMap(({ path, total, isOver }): Remark | [] => {
      const read = byJob.get(folderOf(path))?.length ?? 0;
      if (read >= total) return [];
      const count = `has ${plural(total, 'trial')}, and its folder holds ${read}.`;
      // Of a job that finished, people often keep only some trials.
      return isOver
        ? { path, note: `The job ${count}` }
        : { path, problem: { code: 'missing-end', message: `The job has not finished: it ${count}` } };
    });
  }

  #describe(trial: Trial, names: Named | undefined): void {
    const { result, reader, files, folder, config = result?.config } = trial;
    if (!names) return;
    if (reader) trial.alone?.describe({ isNoRun: true });
    const thread = reader?.thread ?? (trial.alone ??= this.#openAlone(trial));
    for (const at of files) thread.touch(at);
    thread.withhold('other', [config?.agent?.env, config?.environment?.env, config?.verifier?.env]);
    thread.describe({ trial: { ...names, folder }, grade: gradeOf(trial) });
    if (!result) return;

    const parts: RecordOf<'harbor#part'>[] = [result, ...(result.step_results ?? [])];
    const used = result.agent_result ? [result.agent_result] : parts.map((part) => part.agent_result ?? {});
    const usage = used
      .map((each) => usageOf(each.n_input_tokens, each.n_output_tokens, each.n_cache_tokens))
      .reduce(addUsage, undefined);
    const { started_at: start, finished_at: end } = result.agent_execution ?? {};
    const { lacks = [], cost } = thread.about;
    thread.describe({
      ...(usage && lacks.includes('tokens') && { usage, lacks: lacks.filter((lack) => lack !== 'tokens') }),
      cost: cost ?? (sum(used.map((each) => each.cost_usd ?? 0)) || undefined),
      duration: numberOf(Number(parseTime(end)) - Number(parseTime(start))),
    });
    const exception = parts.find((part) => part.exception_info)?.exception_info;
    reader?.interrupt(result.at);
    if (exception) thread.endTurn(result.at, endOf(exception, result.trial_name, thread));
    else if (reader && result.finished_at) thread.endTurn(result.at, { how: 'unanswered' });
  }

  #openAlone({ folder, result, config, files }: Trial): ThreadWriter {
    const { name = config?.agent?.name, version, model_info: model } = result?.agent_info ?? {};
    const start = result?.agent_execution?.started_at ?? result?.started_at ?? '';
    const thread = this.conversations.open(
      // Early versions wrote local times.
      { ...(result?.at ?? files[0]!), time: HAS_ZONE.test(start) ? parseTime(start) : undefined },
      { producer: wordOf(name) ?? 'Harbor', id: `harbor trial:${folder}:` },
    );
    thread.describe({ version, model: model?.name, lacks: ['steps', 'times', 'tokens', 'ending'] });
    return thread;
  }
}

/** The trial's own folder was named, or a file in it, so that `log.path` leaves its name out. */
function folderNameAbove({ absolutePath = '' }: SourceLog): string {
  const folder = dirname(absolutePath);
  return basename(/^(?:agent|verifier)$/.test(basename(folder)) ? dirname(folder) : folder);
}

/** Undefined for a trajectory in a folder that nothing shows to be a trial's. */
function namesOf({
  name,
  folder,
  result,
  reader,
  rewards,
  config = result?.config,
}: Trial): Named | undefined {
  if (!result && !config && !rewards && !TRIAL_SUFFIX.test(name)) return undefined;
  const { name: agent = config?.agent?.name, model_info: model } = result?.agent_info ?? {};
  const modelName = model?.name ?? config?.agent?.model_name ?? reader?.thread.about.model;
  return {
    task: result?.task_name ?? ((config?.trial_name ?? name).replace(TRIAL_SUFFIX, '') || 'trial'),
    suite: result?.source ?? config?.task?.source,
    variant: [agent, modelName].flatMap((word) => wordOf(word) ?? []).join(' ') || undefined,
    job: wordOf(posix.basename(folderOf(folder))) ?? wordOf(config?.trials_dir?.split(/[\\/]/).at(-1)),
  };
}

function gradeOf({ result, checks, rewards: written }: Trial): Grade {
  const rewards = (result ? result.verifier_result?.rewards : written) ?? {};
  const scores = Object.entries(rewards).map(([name, value]) => ({ name, value }));
  const reward = rewards.reward ?? (scores.length === 1 ? scores[0]!.value : undefined);
  const all = [...checks].sort(([a], [b]) => compareText(a, b)).map(([, each]) => each);
  const total = sum(all.map((each) => each.total));
  return {
    passed: reward === 1 || reward === 0 ? reward === 1 : undefined,
    scores,
    checks: total > 0 ? { total, failed: all.flatMap(({ failed }) => failed) } : undefined,
  };
}

function endOf(
  { exception_type: type, exception_message: text = '' }: RecordOf<'harbor#exception'>,
  trialName: string,
  thread: ThreadWriter,
): TurnEnd {
  const sentence = text.split(QUOTE, 1)[0]!;
  thread.withhold('output', text.slice(sentence.length));
  const message = sentence.replace(/\S+/g, (word) => word.split(`/${trialName}/`).at(-1)!);
  return type === 'AgentTimeoutError' ? { how: 'limit', limit: 'time' } : endOfException(type, message);
}
