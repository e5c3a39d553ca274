import { existsSync } from 'node:fs';
import type { Format } from '../formats/format.ts';
import { fileId } from '../input/file-id.ts';
import { findFiles, realPathOf, STANDARD_INPUT, type InputFile } from '../input/find-files.ts';
import { isInside, shownPath } from '../input/paths.ts';
import { progress } from '../input/progress.ts';
import { UnusableFileError } from '../input/unusable.ts';
import type { Source } from '../model/report.ts';
import type { Intake } from '../redact/intake.ts';
import { draftFrom, type Drafted } from './draft.ts';
import { Reducers } from './reducers.ts';
import { isUsable, logsOf, readFile, type Read, type Skipped } from './read-file.ts';
import { inReadingOrder } from './reading-order.ts';
import { readResultsFile, resultsFiles, type Results } from './results/files.ts';

export interface CollectMode {
  /** A path that is missing, unreadable or holds no trace is a problem in the report, not an error. */
  tolerant?: boolean;
  /** Also read each `report.json` that a folder holds. */
  reportsInFolders?: boolean;
  /** Files and folders that the search of a folder passes over, such as where the output goes. */
  exclude?: readonly string[];
}

/** Reads files into one reducer per format, and drafts a report from what they hold. */
export class Collector {
  /** The files that were named or went into the report; an output must not replace one. */
  readonly usedFiles: InputFile[] = [];
  readonly results: Results[] = [];
  readonly skipped: Skipped = { named: [], others: 0 };
  readonly #reducers: Reducers;
  readonly #reads: Read[] = [];
  /** Paths that gave nothing. */
  readonly #unusable: Source[] = [];
  /** Named files that are no trace. What becomes of them depends on the others. */
  readonly #strays: Read[] = [];

  constructor(
    intake: Intake,
    private readonly mode: CollectMode = {},
  ) {
    this.#reducers = new Reducers(intake);
  }

  async readPaths(paths: readonly string[]): Promise<void> {
    const missing = new Set([STANDARD_INPUT]);
    const onUnusable = (namedAs: string, error: UnusableFileError): void => {
      missing.add(namedAs);
      this.#refuse({ path: shownPath(namedAs), namedAs }, error);
    };
    const { files, passedOver } = findFiles(paths, { exclude: this.mode.exclude, onUnusable });
    this.skipped.others += passedOver;
    progress.emit('found', files);
    let format: Format | undefined;
    const companionsOf = (absolutePath: string): string[] => format?.companionsOf?.(absolutePath) ?? [];
    for (const file of inReadingOrder(files, companionsOf)) format = await this.#read(file);
    this.#judgeStrays();
    if (!this.mode.tolerant) return;

    const used = this.usedFiles.flatMap(({ absolutePath, namedAs }) =>
      absolutePath === undefined ? [] : namedAs === undefined ? absolutePath : realPathOf(absolutePath),
    );
    const named = new Set(used);
    for (const namedAs of [...new Set(paths)].filter((path) => !missing.has(path)).sort()) {
      const path = realPathOf(namedAs);
      if (!named.has(path) && !used.some((file) => isInside(path, file)))
        onUnusable(namedAs, new UnusableFileError('it holds no trace'));
    }
  }

  async readResults(paths: readonly string[]): Promise<void> {
    const known = new Set(this.results.map(({ id }) => id));
    for (const file of resultsFiles(paths).filter(({ absolutePath }) => !known.has(fileId(absolutePath)))) {
      if (existsSync(file.absolutePath)) this.usedFiles.push(file);
      try {
        this.results.push(...(await readResultsFile(file)));
      } catch (error) {
        if (!(error instanceof UnusableFileError)) throw error;
        this.#refuse(file, error);
      }
    }
  }

  draft(): Drafted {
    this.#reducers.requireRoom();
    const drafted = draftFrom({
      folded: this.#reducers.finish(true),
      logs: logsOf(this.#reads),
      storedReports: this.#reads.flatMap(({ report }) => report ?? []),
      otherSources: this.#unusable.concat(this.results.map(({ source }) => source)),
    });
    this.#reducers.requireRoom();
    return drafted;
  }

  /** Returns the format of a plain file. */
  async #read(file: InputFile): Promise<Format | undefined> {
    progress.emit('opened', file);
    const reads = await readFile(
      file,
      this.#reducers,
      () => this.skipped.others++,
      this.mode.reportsInFolders,
    );
    let isUsed = false;
    for (const read of reads) {
      const { reading, isListed, results, skipped, failure } = read;
      const isStray = skipped !== undefined && reading.file.namedAs !== undefined;
      // One that is listed has the failure in its own account.
      if (failure && !(isListed && this.mode.tolerant)) this.#refuse(reading.file, failure);
      if (results) this.results.push(results);
      if (isStray) this.#strays.push(read);
      else if (skipped && !isListed) this.skipped.others++;
      if (!isStray && !isListed && !failure && !isUsable(read)) continue;
      this.#reads.push(read);
      isUsed = true;
    }
    if (isUsed) this.usedFiles.push(file);
    return reads.find(({ reading }) => reading.file === file)?.reading.format;
  }

  /** Beside something usable, as from `dir/*`, they are what they would be in a folder, but get a word each. */
  #judgeStrays(): void {
    const isAnyUsable = this.#reads.some(isUsable);
    for (const stray of this.#strays) {
      const { file } = stray.reading;
      if (!isAnyUsable) {
        stray.isListed = false;
        this.#refuse(file, stray.skipped!);
      } else if (!stray.isListed)
        this.skipped.named.push(`Skipped ${file.namedAs}: ${stray.skipped!.reason}.`);
    }
  }

  /** Throws, unless the mode is tolerant. */
  #refuse(file: InputFile, error: UnusableFileError): void {
    if (!this.mode.tolerant) throw error.toInputError(file.namedAs ?? file.path);
    this.#unusable.push(error.toSource(file.path));
  }
}
