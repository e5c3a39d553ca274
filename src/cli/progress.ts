import { statSync } from 'node:fs';
import { clearLine, cursorTo } from 'node:readline';
import type { InputFile } from '../input/find-files.ts';
import { progress } from '../input/progress.ts';
import { formatBytes } from '../common/units.ts';

/** Since the process began. A command that is over sooner shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;

/** Keeps one line of progress on a terminal while `work` runs, which must print nothing itself. */
export async function withProgress<T>(work: () => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work();
  const line = new ProgressLine();
  progress.on('found', line.expect).on('opened', line.open).on('read', line.advance).on('stage', line.show);
  try {
    return await work();
  } finally {
    progress
      .off('found', line.expect)
      .off('opened', line.open)
      .off('read', line.advance)
      .off('stage', line.show);
    line.clear();
  }
}

/** Drawn as events come, since the work is synchronous and no timer would fire. */
class ProgressLine {
  #sizes = new Map<string | undefined, number | undefined>();
  #total = 0;
  #read = 0;
  /** A file that is no trace is not read to its end, and still counts in full. */
  #endOfFile = 0;
  #isTotalKnown = true;
  #drawnAt?: number;

  readonly expect = (files: readonly InputFile[]): void => {
    this.#sizes = new Map();
    this.#total = this.#read = this.#endOfFile = 0;
    this.#isTotalKnown = true;
    for (const file of files) this.#sizeOf(file);
  };

  readonly open = (file: InputFile): void => {
    this.#read = Math.max(this.#read, this.#endOfFile);
    this.#endOfFile = this.#read + this.#sizeOf(file);
  };

  readonly advance = (bytes: number): void => {
    this.#read += bytes;
    if (performance.now() < (this.#drawnAt ?? 0) + REDRAW_MS) return;
    const total = this.#isTotalKnown ? ` of ${formatBytes(Math.max(this.#total, this.#read))}` : '';
    this.show(`Reading ${formatBytes(this.#read)}${total}`);
  };

  readonly show = (text: string): void => {
    if (performance.now() < QUIET_MS) return;
    this.clear();
    // A line that wraps could not be cleared. A terminal of unknown width reports 0.
    process.stderr.write(text.slice(0, (process.stderr.columns || Infinity) - 1));
    this.#drawnAt = performance.now();
  };

  clear(): void {
    if (this.#drawnAt === undefined) return;
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 1);
  }

  /** Adds a file to the total when it is first met, which for a session's subagents is during the reading. */
  #sizeOf({ absolutePath }: InputFile): number {
    if (!this.#sizes.has(absolutePath)) {
      const size = absolutePath === undefined ? undefined : sizeOnDisk(absolutePath);
      this.#sizes.set(absolutePath, size);
      this.#total += size ?? 0;
      this.#isTotalKnown &&= size !== undefined;
    }
    return this.#sizes.get(absolutePath) ?? 0;
  }
}

/** Undefined for a pipe, and for a file that cannot be read, which its reader will report. */
function sizeOnDisk(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}
