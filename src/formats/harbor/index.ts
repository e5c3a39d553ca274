/* Harbor's jobs and trials, the ATIF trajectories in them or alone, and the results of Terminal-Bench before Harbor. */
import type { Conversations } from '../../conversation/index.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { validatorFor } from '../../input/validation.ts';
import { adapted, type Adapter } from '../adapter.ts';
import type { Format } from '../format.ts';
import { companionsOf, isPlainFile, isTrialFile, plainFiles, sideFileOf } from './files.ts';
import { isOldResult, OldResults } from './terminal-bench.ts';
import { Trajectories } from './trajectories.ts';
import { Trials } from './trials.ts';

const is = {
  trajectory: validatorFor('harbor#trajectory'),
  result: validatorFor('harbor#result'),
  config: validatorFor('harbor#config'),
  ctrf: validatorFor('harbor#ctrf'),
};
const TORN_START = /"schema_version"\s*:\s*"ATIF-|"trial_name"\s*:|"n_total_trials"/;

const isTrajectory = (record: JsonObject): boolean => String(record.schema_version).startsWith('ATIF-');
const isResult = (record: JsonObject): boolean => 'trial_name' in record && 'task_name' in record;
const isConfig = (record: JsonObject): boolean => 'trial_name' in record && isObject(record.task);
const isOfJob = (record: JsonObject): boolean =>
  'n_total_trials' in record || ('job_name' in record && ('jobs_dir' in record || 'agents' in record));

export const harbor: Format = {
  name: 'harbor',
  recognises: (record, path) =>
    [isTrajectory, isResult, isConfig, isOfJob, isOldResult].some((isKind) => isKind(record)) ||
    (isObject(record.results) && isTrialFile(path)),
  recognisesRemnant: (text, path) => TORN_START.test(text) || isTrialFile(path),
  otherFiles: plainFiles,
  sideFileOf,
  companionsOf,
  ...adapted((conversations) => new HarborAdapter(conversations)),
};

class HarborAdapter implements Adapter {
  readonly #trials: Trials;
  readonly #trajectories: Trajectories;
  readonly #oldResults: OldResults;

  constructor(conversations: Conversations) {
    this.#trials = new Trials(conversations);
    this.#trajectories = new Trajectories(conversations, this.#trials);
    this.#oldResults = new OldResults(conversations);
  }

  push(record: JsonObject, log: SourceLog, line: number): void {
    const trials = this.#trials;
    if (isTrajectory(record)) {
      const version = Number(/^ATIF-v(\d+)/.exec(String(record.schema_version))?.[1]);
      if (version > 1) log.rejectNewerVersion(line, `ATIF version ${version}`, 'version 1');
      else if (log.accept(is.trajectory, record, line)) this.#trajectories.add({ record, log, line });
    } else if (isResult(record)) {
      if (log.accept(is.result, record, line)) trials.addResult(record, log, line);
    } else if (isConfig(record)) {
      if (log.accept(is.config, record, line)) trials.addConfig(record, log);
    } else if (isOldResult(record)) this.#oldResults.read(record, log, line);
    else if (isOfJob(record)) trials.addJob(record, log);
    else if (isPlainFile(record)) trials.addRewards(record.rewards, log);
    else if (log.accept(is.ctrf, record, line)) trials.addChecks(record, log);
  }

  pushRemnant(log: SourceLog): void {
    if (isTrialFile(log.path)) this.#trials.of(log);
  }

  finish(): Remark[] {
    this.#trajectories.readWaiting();
    return [...this.#trajectories.missing(), ...this.#trials.finish()];
  }
}
