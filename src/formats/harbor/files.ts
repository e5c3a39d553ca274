/* Where Harbor keeps what: `<job>/<task>__<7 characters>/{result.json,agent/,verifier/}`, and `steps/<name>/` within. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { isObject, parseJson, type JsonObject } from '../../input/json.ts';
import { unpackedName } from '../../input/paths.ts';
import { decoderFor } from '../../input/text.ts';
import type { Format } from '../format.ts';

export const TRIAL_SUFFIX = /__[A-Za-z\d]{7}$/;
const IN_TRIAL = /(?:^|\/)(?:steps\/[^/]+\/)?(?:agent|verifier)$/;
const TRIAL_FILE = /(?:^|\/)(?:agent\/trajectory[^/]*\.json|verifier\/ctrf\.json)$/i;
const REWARD_FILE = /(?:^|\/)verifier\/reward\.(?:txt|json)$/i;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/';
const BELOW_TRIAL =
  /__[A-Za-z\d]{7}\/(?:steps\/[^/]+\/)?((?:agent|verifier|artifacts)\/.*|exception\.txt|trial\.log|lock\.json)$/;
/** Single requests to the model, and copies of the agent's output. They would pass for runs. */
const REPEATS = /\/agent(?:-logs)?\/(?:episode-\d+|command-\d+|setup|completions)\//;

export function isTrialFile(path: string): boolean {
  return TRIAL_FILE.test(unpackedName(path));
}

/** The empty path for a file at the top. */
export function folderOf(path: string): string {
  return posix.dirname(path).replace(/^\.$/, '');
}

export function trialFolderOf(path: string): string {
  return folderOf(path).replace(IN_TRIAL, '');
}

export function sideFileOf(path: string): 'ignored' | 'optional' | undefined {
  if (REPEATS.test(path)) return 'ignored';
  const below = BELOW_TRIAL.exec(path)?.[1];
  if (below === undefined || TRIAL_FILE.test(below) || REWARD_FILE.test(below)) return undefined;
  return below.startsWith('agent/') ? 'optional' : 'ignored';
}

/** A trial's result and its trajectory are each half of a run. */
export function companionsOf(path: string): string[] {
  const trial = basename(dirname(path)) === 'agent' ? dirname(dirname(path)) : dirname(path);
  const agent = join(trial, 'agent');
  if (!existsSync(join(trial, 'result.json')) || !existsSync(agent)) return [];
  const trajectories = readdirSync(agent).map((name) => `agent/${name}`);
  return ['result.json', 'verifier/ctrf.json', ...trajectories.filter(isTrialFile).sort()]
    .map((name) => join(trial, name))
    .filter((file) => existsSync(file));
}

export function isPlainFile(record: JsonObject): record is { rewards?: JsonObject } {
  return 'rewards' in record;
}

/** A reward, and what Git leaves in place of a large file. */
export const plainFiles: Format['otherFiles'] = {
  claims: (path, opening) =>
    REWARD_FILE.test(path) ||
    (/(?:^|[/.])(?:trajectory[^/]{0,80}|result)\.json$/i.test(path) &&
      opening.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER),
  decode(bytes, log) {
    const text = decoderFor(bytes).decode(bytes).trim();
    const value = parseJson(text);
    const rewards = typeof value === 'number' ? { reward: value } : isObject(value) ? value : undefined;
    if (text.startsWith(LFS_POINTER))
      log.damage(1, 'unreadable-file', 'This is a Git LFS pointer in place of the file; run git lfs pull.');
    else if (rewards) log.records++;
    return [{ rewards }];
  },
};
