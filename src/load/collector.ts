import { posix } from 'node:path';
import type { Format, Reducer } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { readChunks } from '../input/chunks.ts';
import { fileNear, findFiles, realPathOf, STANDARD_INPUT, type InputFile } from '../input/find-files.ts';
import { isInside, shownPath } from '../input/paths.ts';
import { SourceLog, type Finding } from '../input/source-log.ts';
import { RecordTooLargeError, Splitter } from '../input/splitter.ts';
import { systemReason } from '../input/system-error.ts';
import { UNUSABLE_PATH, UnusableFileError } from '../input/unusable.ts';
import { append } from '../model/collections.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import { observationsOf } from '../model/observations.ts';
import { depthFirst, newestFirst } from '../model/order.ts';
import type { ReportData, Source } from '../model/report.ts';
import type { Intake } from '../redact/intake.ts';
import { FileRouter } from './file-router.ts';
import { openStoredReport } from './stored-report.ts';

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
  readonly #unusable: Source[] = [];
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
      this.refuse({ path: shownPath(namedAs), namedAs }, error);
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

  /** Throws, unless the mode is tolerant. */
  refuse(file: InputFile, error: UnusableFileError): void {
    if (!this.mode.tolerant) throw error.toInputError(file.namedAs ?? file.path);
    this.#unusable.push(error.toSource(file.path));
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
        this.refuse(file, error);
        this.usedFiles.push(file);
      }
    }
    if (file.absolutePath !== undefined)
      this.#accountedFor.push(file.namedAs === undefined ? file.absolutePath : realPathOf(file.absolutePath));
    return router.format;
  }

  async #route(file: InputFile, log: SourceLog, router: FileRouter): Promise<void> {
    const isNamed = file.namedAs !== undefined;
    try {
      await feed(file, router);
    } catch (error) {
      if (error instanceof RecordTooLargeError) {
        if (!isNamed && !router.format) return;
        throw new UnusableFileError(error.message, error.line);
      }
      const reason = systemReason(error);
      if (isNamed) throw new UnusableFileError(reason);
      log.damage(1, 'unreadable-file', `The file could not be read: ${reason}.`);
      return this.#keep(file, log, router.format?.name ?? 'unknown');
    }

    if (isNamed && router.isEmpty) throw new UnusableFileError('it is empty');
    if (router.format) return this.#keep(file, log, router.format.name);
    const isReportName = this.mode.reportsInFolders && posix.basename(file.path) === 'report.json';
    if (router.hasProgressLines || !(isNamed || isReportName)) return;
    if (router.storedReport) {
      this.storedReports.push(openStoredReport(router.storedReport));
      this.usedFiles.push(file);
    } else if (router.isTornReport || router.isEmpty) {
      throw new UnusableFileError('the report is cut short or is not valid JSON; get the file again');
    } else if (isNamed) {
      const formats = FORMATS.map((format) => format.name).join(', ');
      throw new UnusableFileError(`it is not UTF-8 JSON in a known trace format (${formats})`);
    }
  }

  draft(): DraftReport {
    const results = FORMATS.flatMap((format) => this.#reducers.get(format)?.finish() ?? []);
    const findingsByPath = new Map<string, Finding[]>();
    for (const finding of results.flatMap((result) => result.findings)) {
      append(findingsByPath, finding.path, finding);
    }
    const sources = this.#logs.map(({ log, format }) =>
      log.toSource(format, findingsByPath.get(log.path) ?? []),
    );
    const drafted = results.flatMap((result) => result.runs).map(withOrderAndObservations);
    const stored = this.storedReports
      .flatMap((report) => report.runs)
      .map((run) => ({ ...run, steps: depthFirst(run.steps) }));
    return {
      sources: sources.concat(
        this.storedReports.flatMap((report) => report.sources),
        this.#unusable,
      ),
      runs: withUniqueIds(newestFirst(drafted.concat(stored))),
    };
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

async function feed(file: InputFile, router: FileRouter): Promise<void> {
  const splitter = new Splitter(router);
  if (file.absolutePath === undefined) {
    for await (const chunk of process.stdin.setEncoding('utf8')) splitter.write(chunk as string);
  } else {
    for (const chunk of readChunks(file.absolutePath)) {
      splitter.write(chunk);
      if (router.hasGivenUp) return;
    }
  }
  splitter.end();
  router.end();
}

function withOrderAndObservations(run: DraftRun): DraftRun {
  const steps = depthFirst(run.steps);
  const observations = observationsOf({ steps });
  return observations.length > 0 ? { ...run, steps, observations } : { ...run, steps };
}

function withUniqueIds<T extends { id: string }>(runs: T[]): T[] {
  const uses = new Map<string, number>();
  return runs.map((run) => {
    const use = (uses.get(run.id) ?? 0) + 1;
    uses.set(run.id, use);
    return use === 1 ? run : { ...run, id: `${run.id}~${use}` };
  });
}
