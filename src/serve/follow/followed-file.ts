import type { InputFile } from '../../input/find-files.ts';
import { HeapLimitError } from '../../input/heap.ts';
import { systemReason } from '../../input/system-error.ts';
import { Tail } from '../../input/tail.ts';
import { LimitError, UnusableFileError } from '../../input/unusable.ts';
import { FileReading, needsWhole } from '../../load/file-reading.ts';
import type { Reducers } from '../../load/reducers.ts';
import { isUsable, readFile, type Read } from '../../load/read-file.ts';
import { cannotRead } from './notes.ts';

/** After this long without a write, a file is no longer taken to be in mid-write. */
export const QUIET_MS = 1000;

/** One file, from its first byte until it is replaced. */
export class FollowedFile {
  /** One, or one for each member of an archive. */
  reads: Read[];
  #passedOver = 0;
  #writtenAt = 0;
  readonly #reading: FileReading;
  readonly #tail: Tail;
  #trouble?: UnusableFileError;
  /** It broke a limit, or was read whole, so nothing more is read. */
  #isStopped = false;

  constructor(
    readonly file: InputFile,
    private readonly reducers: Reducers,
  ) {
    this.#reading = new FileReading(file, reducers);
    this.reads = [{ reading: this.#reading }];
    this.#tail = new Tail(file.absolutePath!, (opening) => needsWhole(file, opening));
  }

  /** Of the file itself, and not of a member. */
  get own(): Read | undefined {
    return this.reads.find(({ reading }) => reading.file === this.file);
  }

  get isInReport(): boolean {
    return this.reads.some((read) => read.isListed || isUsable(read));
  }

  get isQuiet(): boolean {
    return Date.now() - this.#writtenAt >= QUIET_MS;
  }

  /** It needs another look once it is quiet, though nothing changes. */
  get isInDoubt(): boolean {
    return this.#tail.isInDoubt;
  }

  get isUnsettled(): boolean {
    return this.isInDoubt || (!this.isQuiet && this.#reading.endsInRecord);
  }

  /** How many files gave nothing, and get no note. */
  get skipped(): number {
    const isUnnoted = ({ reading, skipped, isListed }: Read): boolean =>
      skipped !== undefined && !isListed && reading.file.namedAs === undefined;
    return this.#passedOver + this.reads.filter(isUnnoted).length;
  }

  get note(): string | undefined {
    const { path, namedAs } = this.file;
    const { own } = this;
    const trouble = this.#trouble ?? own?.failure ?? (namedAs === undefined ? undefined : own?.skipped);
    if (trouble) return cannotRead(path, trouble);
    if (namedAs !== undefined && !this.#isStopped && this.#reading.isEmpty)
      return `Waiting for a trace in ${path}.`;
    return this.isQuiet && this.#reading.endsInRecord
      ? `The last record of ${path} is not whole; waiting for the rest.`
      : undefined;
  }

  async catchUp(): Promise<'same' | 'grown' | 'replaced'> {
    const reading = this.#reading;
    if (!this.#isStopped) this.#trouble = undefined;
    try {
      const change = this.#tail.read((bytes) => this.#take(bytes), this.isQuiet);
      if (change === 'replaced' || change === 'same') return change;
      this.#writtenAt = Math.min(this.#tail.modifiedAt, Date.now());
      if (change === 'whole') {
        this.#isStopped = true;
        this.reads = await readFile(this.file, this.reducers, () => this.#passedOver++);
      } else if (!this.#isStopped) {
        reading.pause();
        this.reads = [{ reading, ...(!reading.isEmpty && reading.judge()) }];
      }
    } catch (error) {
      // Part of it may be folded, with no reading to take that back.
      if (error instanceof HeapLimitError) throw error;
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return this.isInReport ? 'replaced' : 'same';
      this.#trouble = error instanceof UnusableFileError ? error : new UnusableFileError(systemReason(error));
    }
    return 'grown';
  }

  #take(bytes: Buffer): boolean {
    const reading = this.#reading;
    try {
      if (!this.#isStopped) reading.write(bytes);
    } catch (error) {
      this.#isStopped = true;
      const fault = error instanceof HeapLimitError ? new LimitError(error.reason) : error;
      this.reads = [{ reading, ...reading.breakOff(fault) }];
    }
    return !this.#isStopped;
  }
}
