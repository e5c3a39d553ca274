import { existsSync } from 'node:fs';
import type { Format } from '../formats/format.ts';
import { findFiles, realPathOf, STANDARD_INPUT, type InputFile } from '../input/find-files.ts';
import { DamagedGzipError } from '../input/gzip.ts';
import { isInside, shownPath } from '../input/paths.ts';
import { progress } from '../input/progress.ts';
import { systemReason } from '../input/system-error.ts';
import { LimitError, NoTraceError, UNUSABLE_PATH, UnusableFileError } from '../input/unusable.ts';
import type { ReportData, Source } from '../model/report.ts';
import type { Intake } from '../redact/intake.ts';
import { draftFrom, type Drafted, type TraceLog } from './draft.ts';
import { FileReading } from './file-reading.ts';
import { Folds } from './folds.ts';
import { inReadingOrder } from './reading-order.ts';
import { readResultsFile, resultsFiles } from './results/files.ts';
import type { TestResult } from './results/test-result.ts';

const LEAVE_OUT = 'leave it out, or name its folder, where such files are skipped';
const CUT_TOO_EARLY = 'The only record is cut short or is not valid JSON, so this may be a lost trace.';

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
  /** The files that went into the report; an output must not replace one. */
  readonly usedFiles: InputFile[] = [];
  readonly #folds: Folds;
  readonly #logs: TraceLog[] = [];
  readonly #storedReports: ReportData[] = [];
  /** Results files, and paths that gave nothing. */
  readonly #otherSources: Source[] = [];
  /** On disk: what was read or refused, so that its folder is not called empty as well. */
  readonly #accountedFor: string[] = [];

  constructor(
    intake: Intake,
    private readonly mode: CollectMode = {},
  ) {
    this.#folds = new Folds(intake);
  }

  async readPaths(paths: readonly string[]): Promise<void> {
    const missing = new Set([STANDARD_INPUT]);
    const onUnusable = (namedAs: string, error: UnusableFileError): void => {
      missing.add(namedAs);
      this.#refuse({ path: shownPath(namedAs), namedAs }, error);
    };
    await this.#readAll(findFiles(paths, { exclude: this.mode.exclude, onUnusable }).files);
    if (!this.mode.tolerant) return;
    const named = new Set(this.#accountedFor);
    for (const namedAs of [...new Set(paths)].filter((path) => !missing.has(path)).sort()) {
      const path = realPathOf(namedAs);
      if (!named.has(path) && !this.#accountedFor.some((file) => isInside(path, file)))
        onUnusable(namedAs, new UnusableFileError('it holds no trace'));
    }
  }

  async readResults(paths: readonly string[]): Promise<TestResult[]> {
    const tests: TestResult[][] = [];
    for (const file of resultsFiles(paths)) {
      if (existsSync(file.absolutePath)) this.usedFiles.push(file);
      try {
        const results = await readResultsFile(file.absolutePath);
        this.#otherSources.push(results.source);
        tests.push(results.tests);
      } catch (error) {
        if (!(error instanceof UnusableFileError)) throw error;
        this.#refuse(file, error);
      }
    }
    return tests.flat();
  }

  draft(): Drafted {
    this.#folds.requireRoom();
    const drafted = draftFrom({
      folded: this.#folds.finish(true),
      logs: this.#logs,
      storedReports: this.#storedReports,
      otherSources: this.#otherSources,
    });
    this.#folds.requireRoom();
    return drafted;
  }

  /** Throws, unless the mode is tolerant. */
  #refuse(file: InputFile, error: UnusableFileError): void {
    if (this.mode.tolerant) return void this.#otherSources.push(error.toSource(file.path));
    const isAvoidable = error instanceof NoTraceError && file.absolutePath !== undefined;
    const advised = isAvoidable ? new UnusableFileError(`${error.reason}; ${LEAVE_OUT}`) : error;
    throw advised.toInputError(file.namedAs ?? file.path);
  }

  async #readAll(files: readonly InputFile[]): Promise<void> {
    progress.emit('found', files);
    let format: Format | undefined;
    const companionsOf = (absolutePath: string): string[] => format?.companionsOf?.(absolutePath) ?? [];
    for (const file of inReadingOrder(files, companionsOf)) format = await this.#read(file);
  }

  /** A named file must be a trace. One found in a folder is skipped if it is not. */
  async #read(file: InputFile): Promise<Format | undefined> {
    progress.emit('opened', file);
    const reading = new FileReading(file, this.#folds);
    const used = this.usedFiles.length;
    try {
      await this.#take(reading);
      if (this.usedFiles.length === used) return undefined;
    } catch (error) {
      if (!(error instanceof UnusableFileError)) throw error;
      if (this.mode.tolerant && reading.format) {
        // Its earlier records are in the report already.
        reading.log.damage(error.line ?? 1, UNUSABLE_PATH, error.sentence);
        this.#keep(reading);
      } else {
        this.#refuse(file, error);
        this.usedFiles.push(file);
      }
    }
    if (file.absolutePath !== undefined)
      this.#accountedFor.push(file.namedAs === undefined ? file.absolutePath : realPathOf(file.absolutePath));
    return reading.format;
  }

  async #take(reading: FileReading): Promise<void> {
    const isNamed = reading.file.namedAs !== undefined;
    try {
      await reading.readWhole();
    } catch (error) {
      if (error instanceof LimitError && !isNamed && !reading.format) return;
      // What a packed file held is unknown if it broke before its first record, so it counts as lost.
      if (error instanceof DamagedGzipError && !isNamed) {
        reading.log.damage(1, 'unreadable-file', error.sentence);
        return this.#keep(reading);
      }
      if (error instanceof UnusableFileError) throw error;
      const reason = systemReason(error);
      if (isNamed) throw new UnusableFileError(`${reason}; check the file and its permissions`);
      reading.log.damage(1, 'unreadable-file', `The file could not be read: ${reason}.`);
      return this.#keep(reading);
    }

    if (isNamed && reading.isEmpty) throw new NoTraceError('it is empty');
    if (reading.format) return this.#keep(reading);
    if (!isNamed && reading.mayBeLostTrace) {
      reading.log.damage(1, 'torn-record', CUT_TOO_EARLY);
      return this.#keep(reading);
    }
    const report = await reading.storedReport(this.mode.reportsInFolders);
    if (!report) return;
    this.#storedReports.push(report);
    this.usedFiles.push(reading.file);
  }

  #keep({ file, log, format }: FileReading): void {
    this.#logs.push({ log, format: format?.name ?? 'unknown', root: file.root });
    this.usedFiles.push(file);
  }
}
