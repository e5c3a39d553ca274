import type { Format, Reducer } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { readChunks } from '../input/chunks.ts';
import { fileNear, type InputFile } from '../input/find-files.ts';
import { SourceLog, type Finding } from '../input/source-log.ts';
import { RecordTooLargeError, Splitter } from '../input/splitter.ts';
import { systemReason } from '../input/system-error.ts';
import { append } from '../model/collections.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import { InputError } from '../model/error.ts';
import { observationsOf } from '../model/observations.ts';
import { depthFirst, newestFirst } from '../model/order.ts';
import type { ReportData } from '../model/report.ts';
import type { Intake } from '../redact/intake.ts';
import { FileRouter } from './file-router.ts';
import { openStoredReport } from './stored-report.ts';

/** Reads files into one reducer per format, and drafts a report from what they hold. */
export class Collector {
  readonly storedReports: ReportData[] = [];
  /** The files that went into the report; an output must not replace one. */
  readonly usedFiles: InputFile[] = [];
  readonly #reducers = new Map<Format, Reducer>();
  readonly #logs: { log: SourceLog; format: string }[] = [];

  constructor(private readonly intake: Intake) {}

  /** Reads each file once, and right after a named one its companions. */
  async readAll(files: readonly InputFile[]): Promise<void> {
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
    await this.#route(file, log, router);
    return router.format;
  }

  async #route(file: InputFile, log: SourceLog, router: FileRouter): Promise<void> {
    try {
      await feed(file, router);
    } catch (error) {
      const isTooLarge = error instanceof RecordTooLargeError;
      const reason = isTooLarge ? error.message : systemReason(error);
      if (file.namedAs === undefined && !router.format && isTooLarge) return;
      if (file.namedAs === undefined && !isTooLarge) {
        log.damage(1, 'unreadable-file', `The file could not be read: ${reason}.`);
        return this.#keep(file, log, router.format?.name ?? 'unknown');
      }
      throw new InputError(
        `Cannot read ${file.namedAs ?? file.path}${isTooLarge ? `:${error.line}` : ''}: ${reason}.`,
      );
    }

    if (file.namedAs !== undefined && router.isEmpty)
      throw new InputError(`Cannot read ${file.namedAs}: it is empty.`);
    if (router.format) return this.#keep(file, log, router.format.name);
    if (file.namedAs === undefined || router.hasProgressLines) return;
    if (!router.storedReport) {
      const formats = FORMATS.map((format) => format.name).join(', ');
      throw new InputError(
        `Cannot read ${file.namedAs}: it is not UTF-8 JSON in a known trace format (${formats}).`,
      );
    }
    this.storedReports.push(openStoredReport(router.storedReport, file.namedAs));
    this.usedFiles.push(file);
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
      sources: sources.concat(this.storedReports.flatMap((report) => report.sources)),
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
