import { STANDARD_INPUT } from '../../input/find-files.ts';
import type { ReadOptions } from '../../load/options.ts';
import { InputError } from '../../common/error.ts';
import { Inputs } from './inputs.ts';
import { LiveReport } from './live-report.ts';
import { isStream } from './trace-files.ts';

export type { FollowStatus, LiveReport, ReportChange } from './live-report.ts';

export interface FollowMode {
  /** Where the user-level instruction files are. */
  localHome?: string;
}

/** As `load`, for inputs that are still being written or do not exist yet. */
export async function follow(
  paths: readonly string[],
  options: ReadOptions = {},
  { localHome }: FollowMode = {},
): Promise<LiveReport> {
  const stream = [...paths, ...(options.results ?? [])].find(
    (path) => path === STANDARD_INPUT || isStream(path),
  );
  if (stream !== undefined) {
    const name = stream === STANDARD_INPUT ? 'standard input' : `${stream}, which is a pipe or a device`;
    throw new InputError(`Cannot follow ${name}; send the output to a file, and name that file.`);
  }
  return LiveReport.start(() => new Inputs(paths, options, localHome), options);
}
