import type { InputFile } from '../../input/find-files.ts';
import { HeapLimitError } from '../../input/heap.ts';
import { systemReason } from '../../input/system-error.ts';
import { Tail } from '../../input/tail.ts';
import { UNUSABLE_PATH, UnusableFileError } from '../../input/unusable.ts';
import { FileReading } from '../../load/file-reading.ts';
import type { Folds } from '../../load/folds.ts';
import type { ReportData } from '../../model/report.ts';
import { cannotRead } from './notes.ts';

/** One file, from its first byte until it is replaced. */
export class FollowedFile {
  readonly reading: FileReading;
  storedReport?: ReportData;
  writtenAt = 0;
  readonly #tail: Tail;
  #trouble?: UnusableFileError;
  /** It broke a limit, or was packed and read whole, so nothing more is read. */
  #isStopped = false;

  constructor(
    readonly file: InputFile,
    folds: Folds,
  ) {
    this.reading = new FileReading(file, folds);
    this.#tail = new Tail(file.absolutePath!);
  }

  get isInReport(): boolean {
    return this.reading.format !== undefined || this.storedReport !== undefined;
  }

  /** `isQuiet`: nothing has been written for a while, so half a record is worth a word. */
  note(isQuiet: boolean): string | undefined {
    const { path, namedAs } = this.file;
    if (this.#trouble) return cannotRead(path, this.#trouble);
    if (namedAs !== undefined && this.reading.isEmpty) return `Waiting for a trace in ${path}.`;
    return isQuiet && this.reading.endsInRecord
      ? `The last record of ${path} is not whole; waiting for the rest.`
      : undefined;
  }

  async catchUp(): Promise<'same' | 'grown' | 'replaced'> {
    const { reading } = this;
    if (!this.#isStopped) this.#trouble = undefined;
    try {
      const found = this.#tail.read((text) => this.#take(text));
      const change = found === 'packed' ? await this.#readPacked() : found;
      if (change === 'replaced') return change;
      if (change === 'grown') this.writtenAt = Math.min(this.#tail.modifiedAt, Date.now());
      if (this.#isStopped) return change;
      reading.pause();
      if (reading.format || reading.isEmpty) this.storedReport = undefined;
      else if (change === 'grown' || !this.storedReport) this.storedReport = await reading.storedReport();
      return change;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return this.isInReport ? 'replaced' : 'same';
      this.#trouble = error instanceof UnusableFileError ? error : new UnusableFileError(systemReason(error));
      return 'grown';
    }
  }

  async #readPacked(): Promise<'grown'> {
    const { reading } = this;
    this.#isStopped = true;
    try {
      await reading.readWhole();
      if (!reading.format && !reading.isEmpty) this.storedReport = await reading.storedReport();
    } catch (error) {
      this.#stop(error);
    }
    return 'grown';
  }

  #take(text: string): boolean {
    const { reading } = this;
    if (this.#isStopped || reading.hasGivenUp) return false;
    try {
      reading.write(text);
      return true;
    } catch (error) {
      this.#stop(error);
      return false;
    }
  }

  #stop(error: unknown): void {
    const { reading } = this;
    const trouble = error instanceof HeapLimitError ? new UnusableFileError(error.reason) : error;
    if (!(trouble instanceof UnusableFileError)) throw error;
    this.#isStopped = true;
    if (reading.format) reading.log.damage(trouble.line ?? 1, UNUSABLE_PATH, trouble.sentence);
    if (reading.format || this.file.namedAs !== undefined) this.#trouble = trouble;
  }
}
