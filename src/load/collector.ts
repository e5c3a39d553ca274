import { existsSync } from 'node:fs';
import { basename, posix, resolve } from 'node:path';
import type { Format, Reducer } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { fileNear, findFiles, realPathOf, STANDARD_INPUT, type InputFile } from '../input/find-files.ts';
import type { JsonObject } from '../input/json.ts';
import { isInside, shownPath } from '../input/paths.ts';
import { SourceLog, type Finding } from '../input/source-log.ts';
import { RecordTooLargeError } from '../input/splitter.ts';
import { systemReason } from '../input/system-error.ts';
import { UNUSABLE_PATH, UnusableFileError } from '../input/unusable.ts';
import { append } from '../model/collections.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import { observationsOf } from '../model/observations.ts';
import { depthFirst, newestFirst } from '../model/order.ts';
import type { ReportData, Source } from '../model/report.ts';
import type { Intake } from '../redact/intake.ts';
import { feed } from './feed.ts';
import { FileRouter } from './file-router.ts';
import { commonBaseline, keptApart } from './merge.ts';
import { withUntracedPasses } from './results/passes.ts';
import type { TestResult } from './results/test-result.ts';
import type { Origin } from './results/trace-file.ts';
import { openStoredReport } from './stored-report.ts';
import { withUniqueIds } from './unique-names.ts';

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
  readonly storedReports: ReportData[] = [];
  /** The files that went into the report; an output must not replace one. */
  readonly usedFiles: InputFile[] = [];
  readonly #reducers = new Map<Format, Reducer>();
  readonly #logs: { log: SourceLog; format: string }[] = [];
  /** Results files, and paths that gave nothing. */
  readonly #otherSources: Source[] = [];
  /** On disk: what was read or refused, so that its folder is not called empty as well. */
  readonly #accountedFor: string[] = [];

  constructor(
    private readonly intake: Intake,
    private readonly mode: CollectMode = {},
  ) {}

  async readPaths(paths: readonly string[]): Promise<void> {
    const missing = new Set([STANDARD_INPUT]);
    const onUnusable = (namedAs: string, error: UnusableFileError): void => {
      missing.add(namedAs);
      this.#refuse({ path: shownPath(namedAs), namedAs }, error);
    };
    await this.#readAll(findFiles(paths, { exclude: this.mode.exclude, onUnusable }));
    if (!this.mode.tolerant) return;
    const named = new Set(this.#accountedFor);
    for (const namedAs of [...new Set(paths)].filter((path) => !missing.has(path)).sort()) {
      const path = realPathOf(namedAs);
      if (!named.has(path) && !this.#accountedFor.some((file) => isInside(path, file)))
        onUnusable(namedAs, new UnusableFileError('it holds no trace'));
    }
  }

  async readResults(paths: readonly string[]): Promise<TestResult[]> {
    // Loaded on demand: a trace alone should not pay for an XML parser.
    const { readResults } = await import('./results/read.ts');
    const files = new Map(paths.toSorted().map((namedAs) => [resolve(namedAs), namedAs]));
    return [...files].flatMap(([absolutePath, namedAs]) => {
      const file = { path: shownPath(namedAs), absolutePath, namedAs };
      if (existsSync(absolutePath)) this.usedFiles.push(file);
      try {
        const tests = readResults(absolutePath);
        const notes = tests.length === 0 && { notes: ['It lists no test.'] };
        const path = basename(absolutePath);
        this.#otherSources.push({
          path,
          format: 'junit',
          records: tests.length,
          damaged: 0,
          problems: [],
          ...notes,
        });
        return tests;
      } catch (error) {
        if (!(error instanceof UnusableFileError)) throw error;
        this.#refuse(file, error);
        return [];
      }
    });
  }

  get hasTraces(): boolean {
    return this.#logs.length > 0;
  }

  /** Throws, unless the mode is tolerant. */
  #refuse(file: InputFile, error: UnusableFileError): void {
    if (!this.mode.tolerant) throw error.toInputError(file.namedAs ?? file.path);
    this.#otherSources.push(error.toSource(file.path));
  }

  /** Reads each file once, and right after a named one its companions. */
  async #readAll(files: readonly InputFile[]): Promise<void> {
    const given = new Map(files.map((file) => [file.absolutePath, file]));
    const done = new Set<string | undefined>();
    for (const file of files) {
      if (done.has(file.absolutePath)) continue;
      done.add(file.absolutePath);
      const format = await this.read(file);
      if (file.namedAs === undefined || file.absolutePath === undefined) continue;
      for (const companion of format?.companionsOf?.(file.absolutePath) ?? []) {
        if (done.has(companion)) continue;
        done.add(companion);
        await this.read(given.get(companion) ?? fileNear(file.path, file.absolutePath, companion));
      }
    }
  }

  /** A named file must be a trace. One found in a folder is skipped if it is not. */
  async read(file: InputFile): Promise<Format | undefined> {
    const log = new SourceLog(file.path, file.absolutePath);
    const router = new FileRouter(log, (format) => this.#reducerFor(format));
    const used = this.usedFiles.length;
    try {
      await this.#route(file, log, router);
      if (this.usedFiles.length === used) return undefined;
    } catch (error) {
      if (!(error instanceof UnusableFileError)) throw error;
      if (this.mode.tolerant && router.format) {
        // Its earlier records are in the report already.
        log.damage(error.line ?? 1, UNUSABLE_PATH, error.sentence);
        this.#keep(file, log, router.format.name);
      } else {
        this.#refuse(file, error);
        this.usedFiles.push(file);
      }
    }
    if (file.absolutePath !== undefined)
      this.#accountedFor.push(file.namedAs === undefined ? file.absolutePath : realPathOf(file.absolutePath));
    return router.format;
  }

  async #route(file: InputFile, log: SourceLog, router: FileRouter): Promise<void> {
    const isNamed = file.namedAs !== undefined;
    let page: string | undefined;
    try {
      page = await feed(file, router);
    } catch (error) {
      if (error instanceof UnusableFileError) throw error;
      if (error instanceof RecordTooLargeError) {
        if (!isNamed && !router.format) return;
        throw new UnusableFileError(error.message, error.line);
      }
      const reason = systemReason(error);
      if (isNamed) throw new UnusableFileError(reason);
      log.damage(1, 'unreadable-file', `The file could not be read: ${reason}.`);
      return this.#keep(file, log, router.format?.name ?? 'unknown');
    }

    if (page !== undefined)
      return this.#keepReport(file, (await import('./stored-page.ts')).reportInPage(page));
    if (isNamed && router.isEmpty) throw new UnusableFileError('it is empty');
    if (router.format) return this.#keep(file, log, router.format.name);
    const isReportName = this.mode.reportsInFolders && posix.basename(file.path) === 'report.json';
    if (router.hasProgressLines || !(isNamed || isReportName)) return;
    if (router.storedReport) {
      this.#keepReport(file, router.storedReport);
    } else if (router.isTornReport || router.isEmpty) {
      throw new UnusableFileError('the report is cut short or is not valid JSON; get the file again');
    } else if (isNamed) {
      const formats = FORMATS.map((format) => format.name).join(', ');
      throw new UnusableFileError(`it is not UTF-8 JSON in a known trace format (${formats})`);
    }
  }

  /** `origins` has an entry for the path of each trace among the sources. */
  draft(): { draft: DraftReport; origins: Map<string, Origin> } {
    const results = FORMATS.flatMap((format) => this.#reducers.get(format)?.finish() ?? []);
    const findingsByPath = new Map<string, Finding[]>();
    for (const finding of results.flatMap((result) => result.findings)) {
      append(findingsByPath, finding.path, finding);
    }
    const sources = this.#logs.map(({ log, format }) =>
      log.toSource(format, findingsByPath.get(log.path) ?? []),
    );
    const drafted = results.flatMap((result) => result.runs).map(withOrderAndObservations);
    const origins = new Map<string, Origin>(
      this.#logs.map(({ log: { path, absolutePath } }) => [path, { path, absolutePath }]),
    );
    const reports = keptApart(this.storedReports, origins);
    const stored = reports
      .flatMap((report) => report.runs)
      .map((run) => ({ ...run, steps: depthFirst(run.steps) }));
    const draft = {
      sources: sources.concat(
        reports.flatMap((report) => report.sources),
        this.#otherSources,
      ),
      runs: withUniqueIds(newestFirst(drafted.concat(stored))),
      instructions: reports.find((report) => report.instructions)?.instructions,
      baseline: commonBaseline(reports),
    };
    const passes = reports.flatMap((report) => report.untracedPasses ?? []);
    return { draft: withUntracedPasses(draft, passes), origins };
  }

  #keepReport(file: InputFile, document: JsonObject): void {
    this.storedReports.push(openStoredReport(document));
    this.usedFiles.push(file);
  }

  #keep(file: InputFile, log: SourceLog, format: string): void {
    this.#logs.push({ log, format });
    this.usedFiles.push(file);
  }

  #reducerFor(format: Format): Reducer {
    const reducer = this.#reducers.get(format) ?? format.createReducer(this.intake);
    this.#reducers.set(format, reducer);
    return reducer;
  }
}

function withOrderAndObservations(run: DraftRun): DraftRun {
  const steps = depthFirst(run.steps);
  const observations = observationsOf({ steps });
  return observations.length > 0 ? { ...run, steps, observations } : { ...run, steps };
}
