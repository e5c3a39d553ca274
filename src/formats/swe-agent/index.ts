/* SWE-agent's and mini-swe-agent's trajectories, and the reports in which SWE-bench grades them. */
import { posix } from 'node:path';
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { stringOf } from '../../conversation/parts.ts';
import type { JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { validatorFor } from '../../input/validation.ts';
import { adapted, type Adapter } from '../adapter.ts';
import type { Format } from '../format.ts';
import { readMini } from './mini.ts';
import { readTrajectory } from './trajectory.ts';
import { isReport, Verdicts } from './verdicts.ts';

const is = { trajectory: validatorFor('swe-agent#trajectory'), mini: validatorFor('swe-agent#mini') };
const TRAJECTORY_FILE = /\.traj(?:\.json)?$/i;
/** In the folder of its task, whose id is the repository's owner and name, and a number. */
const REPORT_FILE = /[^/]__[^/]{1,200}-\d+\/report\.json$/;

const isTrajectory = (record: JsonObject): boolean =>
  'trajectory' in record && 'history' in record && 'info' in record;
const isMini = (record: JsonObject): boolean => String(record.trajectory_format).startsWith('mini-swe-agent');

export const sweAgent: Format = {
  name: 'swe-agent',
  recognises: (record) => isTrajectory(record) || isMini(record) || isReport(record),
  recognisesRemnant: (text, path) =>
    TRAJECTORY_FILE.test(path) ||
    REPORT_FILE.test(path) ||
    /"patch_is_None"|"mini_version"|"trajectory"\s*:\s*\[/.test(text),
  ...adapted((conversations) => new SweAdapter(conversations)),
};

class SweAdapter implements Adapter {
  readonly #verdicts: Verdicts;

  constructor(private readonly conversations: Conversations) {
    this.#verdicts = new Verdicts(conversations);
  }

  push(record: JsonObject, log: SourceLog, line: number): void {
    if (!isTrajectory(record) && !isMini(record)) return this.#verdicts.readReport(record, log, line);
    const at = { source: log.at(line) };
    const open = (producer: string): ThreadWriter => this.conversations.open(at, { producer });
    let thread: ThreadWriter;
    if (isMini(record)) {
      if (!log.accept(is.mini, record, line)) return;
      readMini((thread = open('mini-swe-agent')), record, log, at);
    } else if (log.accept(is.trajectory, record, line))
      readTrajectory((thread = open('SWE-agent')), record, at);
    else return;

    const named =
      TRAJECTORY_FILE.test(log.path.replace(/\.(?:gz|zst)$/, '')) &&
      posix.basename(log.path).split(/\.traj\b/i)[0];
    const task = stringOf((record as JsonObject).instance_id) ?? named;
    // Inside another harness's trial, the file has a name that tells nothing.
    if (!task || /^(?:last_mini_run|mini-swe-agent|trajectory)$/.test(task)) return;
    const job = log.path
      .split('/')
      .slice(0, -1)
      .findLast((folder) => folder !== task && !/^traj(?:s|ectories)$/.test(folder));
    thread.describe({ trial: { task, variant: thread.about.model, job } });
    this.#verdicts.add({ thread, task, path: log.path });
  }

  finish(): Remark[] {
    return this.#verdicts.join();
  }
}
