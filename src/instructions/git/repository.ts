// Asks git, by plumbing commands alone: they write nothing, and run no hook or filter.
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { InputError } from '../../common/error.ts';

/** The file monitor is a hook, and a partial clone would fetch what it lacks. */
const SETTINGS = ['-c', 'core.fsmonitor=false'];
const ENVIRONMENT = { GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' };

export interface Tracked {
  /** From the top of the repository. */
  path: string;
  /** Absent for a file that was never added. */
  id?: string;
  mode?: string;
  /** Whether to read it from the working tree. A sparse checkout leaves some out. */
  isOnDisk?: boolean;
}

export class Repository {
  readonly top: string;

  constructor(folder: string) {
    const { text, complaint } = git(folder, ['rev-parse', '--show-toplevel']);
    if (complaint !== undefined)
      throw new InputError(
        `Cannot compare ${folder} with a commit; run this in a git checkout. ${complaint}`,
      );
    this.top = realpathSync.native(text().replace(/\r?\n$/, ''));
  }

  commitOf(ref: string): string {
    const found = git(this.top, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
    if (found.complaint === undefined && /^\w+$/.test(found.text().trim())) return found.text().trim();
    if (ref.includes('..'))
      throw new InputError(`"${ref}" is a range; name its two ends, with a space between.`);
    const isShallow = this.#lines(['rev-parse', '--is-shallow-repository'])[0]?.trim() === 'true';
    const advice = isShallow
      ? 'This clone is shallow: fetch that commit, or clone with all history (fetch-depth: 0 in actions/checkout).'
      : "Check its spelling, or fetch it; a remote's branch is named like origin/main.";
    throw new InputError(`Git knows no commit "${ref}" here. ${advice}`);
  }

  filesAt(commit: string): Tracked[] {
    return this.#lines(['ls-tree', '-r', '-z', commit]).map((line) => {
      const [, mode, id, path] = /^(\d+) \w+ (\w+)\t(.*)/s.exec(line)!;
      return { path: path!, id, mode };
    });
  }

  /** What a commit of everything would hold, and the files that were deleted since they were added. */
  workingFiles(): Tracked[] {
    const tracked = this.#lines(['ls-files', '-z', '-t', '--stage']).map((line) => {
      const [, tag, mode, id, path] = /^(.) (\d+) (\w+) \d\t(.*)/s.exec(line)!;
      return { path: path!, id, mode, isOnDisk: tag !== 'S' };
    });
    const others = this.#lines(['ls-files', '-z', '--others', '--exclude-standard']);
    return [...tracked, ...others.map((path) => ({ path, isOnDisk: true }))];
  }

  /** By id. One that the clone lacks is left out. */
  blobs(ids: readonly string[]): Map<string, Buffer> {
    const { output } = git(this.top, ['cat-file', '--batch'], `${ids.join('\n')}\n`);
    const blobs = new Map<string, Buffer>();
    for (let at = 0, end; (end = output.indexOf('\n', at)) >= 0;) {
      const [id, type, size] = output.toString('latin1', at, end).split(' ');
      at = end + 1;
      if (type === 'missing') continue;
      blobs.set(id!, output.subarray(at, at + Number(size)));
      at += Number(size) + 1;
    }
    return blobs;
  }

  #lines(args: string[]): string[] {
    const { text, complaint } = git(this.top, args);
    if (complaint !== undefined) throw new InputError(`Cannot read the repository. ${complaint}`);
    return text().split('\0').filter(Boolean);
  }
}

function git(
  folder: string,
  args: string[],
  input = '',
): { output: Buffer; text: () => string; complaint?: string } {
  const { stdout, stderr, status, error } = spawnSync('git', ['-C', folder, ...SETTINGS, ...args], {
    input,
    env: { ...process.env, ...ENVIRONMENT },
    maxBuffer: Infinity,
  });
  if (!stdout)
    throw new InputError(`Cannot start git (${error?.message}); install it, and put it on the PATH.`);
  const complaint = status === 0 ? undefined : `Git says: ${stderr.toString().trim().replace(/\s+/g, ' ')}`;
  return { output: stdout, text: () => stdout.toString(), complaint };
}
