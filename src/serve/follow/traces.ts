import { dirname, posix } from 'node:path';
import type { InputFile } from '../../input/find-files.ts';
import type { Collected } from '../../load/draft.ts';
import { Reducers } from '../../load/reducers.ts';
import { logsOf } from '../../load/read-file.ts';
import { inReadingOrder } from '../../load/reading-order.ts';
import type { Results } from '../../load/results/files.ts';
import type { Intake } from '../../redact/intake.ts';
import { FollowedFile } from './followed-file.ts';
import { TraceFiles } from './trace-files.ts';

/** The traces and stored reports under the named paths, folded as far as they are written. */
export class Traces {
  readonly #files: TraceFiles;
  readonly #reducers: Reducers;
  readonly #followed = new Map<string, FollowedFile>();
  readonly #companions = new Map<string, { files: string[]; folders: string[] }>();
  #inOrder: FollowedFile[] = [];
  #hasChanged = false;
  #isHoldingBack = false;

  constructor(paths: readonly string[], exclude: readonly string[], intake: Intake) {
    this.#files = new TraceFiles(paths, exclude);
    this.#reducers = new Reducers(intake);
  }

  get companionFolders(): string[] {
    return [...this.#companions.values()].flatMap(({ folders }) => folders);
  }

  get notes(): string[] {
    return this.#files.notes.concat(this.#inOrder.flatMap(({ note }) => note ?? []));
  }

  /** Of the JUnit files that were named as paths. */
  get results(): Results[] {
    return this.#inOrder.flatMap(({ own }) => own?.results ?? []);
  }

  get skipped(): number {
    return this.#inOrder.reduce((count, { skipped }) => count + skipped, this.#files.passedOver);
  }

  /** Whether the passing of time alone can change the report or the notes. */
  get isUnsettled(): boolean {
    return this.#isHoldingBack || this.#inOrder.some(({ isUnsettled }) => isUnsettled);
  }

  /** Looks at the changed paths, or at everything. Returns whether the report needs drafting again. */
  async catchUp(changed?: ReadonlySet<string>): Promise<boolean> {
    const touched = changed ? this.#files.notice(changed) : void this.#files.search();
    const due = touched ?? new Set(this.#followed.keys());
    for (const [named, { files, folders }] of this.#companions) {
      const isNews = (path: string): boolean =>
        path !== named &&
        !files.includes(path) &&
        (folders.includes(path) || folders.includes(dirname(path)));
      if (!touched || [...touched].some(isNews)) this.#companions.delete(named);
    }
    this.#hasChanged = this.#isHoldingBack;
    while (!(await this.#readInOrder(due)));
    return this.#hasChanged;
  }

  collected(): Omit<Collected, 'otherSources'> {
    const { runs, remarks } = this.#reducers.finish();
    const busyFolders = new Set(
      this.#inOrder
        .filter((followed) => followed.isInReport && !followed.isQuiet)
        .map(({ file }) => posix.dirname(file.path)),
    );
    const certain = remarks.filter(
      ({ mayBeRace, path }) => !mayBeRace || !busyFolders.has(posix.dirname(path)),
    );
    this.#isHoldingBack = certain.length < remarks.length;
    const reads = this.#inOrder.flatMap(({ reads }) => reads);
    return {
      folded: { runs, remarks: certain },
      logs: logsOf(reads),
      storedReports: reads.flatMap(({ report }) => report ?? []),
    };
  }

  /** False if a format had to start over, so that files which were passed need reading again. */
  async #readInOrder(due: Set<string>): Promise<boolean> {
    const inOrder = new Set<FollowedFile>();
    for (const file of inReadingOrder(this.#files.sorted, (path) => this.#companionsOf(path))) {
      const path = file.absolutePath!;
      const known = this.#followed.get(path);
      const isMoved = known && (known.file.path !== file.path || known.file.namedAs !== file.namedAs);
      const isReplaced =
        known && (isMoved || ((due.has(path) || known.isInDoubt) && !(await this.#read(known))));
      due.delete(path);
      if (isReplaced && !this.#drop(known)) return false;
      inOrder.add(known && !isReplaced ? known : await this.#begin(file));
    }
    for (const followed of this.#followed.values()) {
      if (!inOrder.has(followed) && !this.#drop(followed)) return false;
    }
    this.#inOrder = [...inOrder];
    return true;
  }

  async #begin(file: InputFile): Promise<FollowedFile> {
    const followed = new FollowedFile(file, this.#reducers);
    this.#followed.set(file.absolutePath!, followed);
    await this.#read(followed);
    return followed;
  }

  /** False if it is no longer the file that was read. */
  async #read(followed: FollowedFile): Promise<boolean> {
    const wasInReport = followed.isInReport;
    const change = await followed.catchUp();
    this.#hasChanged ||= wasInReport ? change !== 'same' : followed.isInReport;
    return change !== 'replaced';
  }

  /** False if other files had to go with it. */
  #drop(first: FollowedFile): boolean {
    this.#hasChanged ||= first.isInReport;
    const dropped = new Set([first]);
    const restarted = new Set<unknown>();
    for (const { file, reads } of dropped) {
      this.#followed.delete(file.absolutePath!);
      this.#companions.delete(file.absolutePath!);
      for (const { reading } of reads) {
        for (const format of reading.formats) {
          if (restarted.has(format) || this.#reducers.forget(format, reading.log)) continue;
          restarted.add(format);
          for (const other of this.#followed.values())
            if (other.reads.some((read) => read.reading.formats.has(format))) dropped.add(other);
        }
      }
    }
    return dropped.size === 1;
  }

  #companionsOf(path: string): string[] {
    const format = this.#followed.get(path)?.own?.reading.format;
    if (format?.companionsOf && !this.#companions.has(path)) {
      const folders = format.companionFoldersOf?.(path) ?? [];
      this.#companions.set(path, { files: format.companionsOf(path), folders });
    }
    return this.#companions.get(path)?.files ?? [];
  }
}
