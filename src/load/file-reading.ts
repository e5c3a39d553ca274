import { posix, sep } from 'node:path';
import type { TextDecoder } from 'node:util';
import { formatCount } from '../common/units.ts';
import type { Format } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { allOf } from '../input/bytes.ts';
import type { InputFile } from '../input/find-files.ts';
import { HeapLimitError, MOST_CHARACTERS } from '../input/heap.ts';
import { OPENING_BYTES, packingOf, type PlainFile } from '../input/packing/index.ts';
import { unpackedName } from '../input/paths.ts';
import { SourceLog } from '../input/source-log.ts';
import { Splitter } from '../input/splitter.ts';
import { systemReason } from '../input/system-error.ts';
import { decoderFor } from '../input/text.ts';
import { LimitError, NoTraceError, UNUSABLE_PATH, UnusableFileError } from '../input/unusable.ts';
import type { ReportData } from '../model/report.ts';
import type { ProblemCode } from '../report/problems.ts';
import { FileRouter, TOO_DEEP } from './file-router.ts';
import type { Reducers } from './reducers.ts';
import { RESULTS_OPENING, resultsIn, type Results } from './results/files.ts';
import { openStoredReport } from './stored-report.ts';

const REMNANT_CHARACTERS = 2000;
/** Before any brace, since a record can quote a page. */
const PAGE_OPENING = /^[^{]*?<(?:!doctype html|html[\s>])/i;
const LOG_NAME = /\.(?:jsonl|ndjson|pb|gz|zst|zip|tar|tgz|eval)$/i;

/** What a file turned out to be. */
export interface FileResult {
  /** Its account is among the report's sources: it is a trace, or it may be one that could not be read. */
  isListed?: boolean;
  report?: ReportData;
  results?: Results;
  /** Why it gave nothing. */
  skipped?: UnusableFileError;
  /** It should have been usable, or was read only in part. */
  failure?: UnusableFileError;
}

/** Whether a file can be read only when all of it is there. */
export function needsWhole(file: InputFile, opening: Buffer): boolean {
  return packingOf(opening) !== undefined || kindOf(file, opening) !== 'records';
}

function kindOf(file: InputFile, opening: Buffer): Format | 'records' | 'page' | 'results' | 'binary' {
  const path = unpackedName(file.path);
  const claimant = FORMATS.find((format) => format.otherFiles?.claims(path, opening));
  if (claimant) return claimant;
  const text = decoderFor(opening).decode(opening);
  if (file.namedAs !== undefined && RESULTS_OPENING.test(text)) return 'results';
  if (file.namedAs !== undefined && PAGE_OPENING.test(text)) return 'page';
  // A crash can leave zeros in a log.
  return text.includes('\0') && !text.includes('{"') && !(LOG_NAME.test(path) && text[0] === '\0')
    ? 'binary'
    : 'records';
}

function sideOf({ namedAs, absolutePath, path }: InputFile): 'ignored' | 'optional' | undefined {
  if (namedAs !== undefined) return undefined;
  const whole = (absolutePath ?? path).replaceAll(sep, '/');
  return FORMATS.map((format) => format.sideFileOf?.(unpackedName(whole))).find(Boolean);
}

/** Takes one plain file, whole or as it comes, and folds its records. */
export class FileReading {
  readonly log: SourceLog;
  /** Those whose reducers hold something of this file. */
  readonly formats = new Set<Format>();
  readonly #router: FileRouter;
  readonly #splitter: Splitter;
  #decoder?: TextDecoder;
  readonly #side?: 'ignored' | 'optional';
  #looksLikeLog: boolean;

  constructor(
    readonly file: InputFile,
    private readonly reducers: Reducers,
    /** Also read a `report.json` that is not named. */
    private readonly reportsInFolders = false,
  ) {
    this.log = new SourceLog(file.path, file.absolutePath);
    this.#router = new FileRouter(this.log, (format) => {
      this.formats.add(format);
      return reducers.reducerFor(format);
    });
    this.#splitter = new Splitter(this.#router);
    this.#looksLikeLog = LOG_NAME.test(file.path);
    this.#side = sideOf(file);
  }

  get format(): Format | undefined {
    return this.#router.format;
  }

  get isEmpty(): boolean {
    return this.#router.isEmpty;
  }

  /** The text so far stops inside what is, or looks like, a record of a trace. */
  get endsInRecord(): boolean {
    const start = this.#splitter.unfinished.slice(0, REMNANT_CHARACTERS);
    if (start === '') return false;
    return (
      this.format !== undefined ||
      (this.isEmpty && this.#looksLikeLog && start.startsWith('{')) ||
      FORMATS.some((each) => each.recognisesRemnant(start, unpackedName(this.file.path)))
    );
  }

  async readWhole({ bytes, opening, wasCompressed }: PlainFile): Promise<FileResult> {
    if (this.#side === 'ignored') return {};
    this.#looksLikeLog ||= wasCompressed;
    const kind = kindOf(this.file, opening);
    try {
      if (kind === 'binary') {
        // It may be only the start of an archive, which a fault cut short.
        if (opening.length < OPENING_BYTES) await bytes.skipRest();
        return this.#skip(noKnownFormat());
      }
      if (kind === 'results') return { results: await resultsIn(bytes, this.file) };
      if (kind === 'records') {
        for await (const piece of bytes) this.write(piece);
        this.#end();
        return this.judge();
      }
      const whole = await allOf(bytes, MOST_CHARACTERS, () => tooLong(kind === 'page'));
      if (kind === 'page') {
        const { reportInPage } = await import('./stored-page.ts');
        return { report: openStoredReport(reportInPage(decoderFor(opening).decode(whole))) };
      }
      this.reducers.checkHeap(whole.length);
      await this.#router.decode(kind, whole);
      return this.format ? { isListed: true } : this.#skip(noKnownFormat());
    } catch (error) {
      if (error instanceof HeapLimitError) throw error;
      if (error instanceof NoTraceError) return this.#skip(error);
      return kind === 'page' || kind === 'results' ? { failure: asUnusable(error) } : this.breakOff(error);
    }
  }

  /** The first piece must hold the byte-order mark, if there is one. */
  write(bytes: Buffer): void {
    if (this.#side === 'ignored') return;
    this.reducers.checkHeap(bytes.length);
    this.#splitter.write((this.#decoder ??= decoderFor(bytes)).decode(bytes, { stream: true }));
  }

  /** More text may come, so a record that is not whole is kept for it. */
  pause(): void {
    this.#splitter.pause();
    if (!this.isEmpty && this.#splitter.unfinished === '') this.#router.end();
  }

  /** Of the text so far. */
  judge(): FileResult {
    const router = this.#router;
    this.log.refusal = undefined;
    if (this.format) return { isListed: true };
    if (router.hasProgressLines) return {};
    const isReportName =
      this.reportsInFolders && posix.basename(unpackedName(this.file.path)) === 'report.json';
    if (this.file.namedAs !== undefined || isReportName) {
      try {
        const report = this.#storedReport();
        if (report) return { report };
      } catch (error) {
        return { failure: asUnusable(error) };
      }
    }
    if (router.storedReport) return {};
    if (router.isEmpty) return this.#skip(new NoTraceError('it is empty'));
    if (router.tooDeepLine)
      return this.#pastLimit(new LimitError(`its JSON ${TOO_DEEP}; remove that value`, router.tooDeepLine));
    this.#looksLikeLog ||= router.quotesRecord;
    if (router.quotesRecord)
      return this.#skip(
        new NoTraceError('its records stand behind text that is no known prefix of a log; remove that text'),
      );
    if (!router.isLoneTornRecord) return this.#skip(noKnownFormat());
    const reason = 'its only record is cut short or is not valid JSON; get the file again, or leave it out';
    return this.#skip(new NoTraceError(reason), 'torn-record');
  }

  /** Nothing more can be read. What came before the fault is kept. */
  breakOff(fault: unknown): FileResult {
    const error = asUnusable(fault);
    if (error instanceof LimitError) {
      if (!this.format) return this.#pastLimit(error);
      this.log.damage(error.line ?? 1, UNUSABLE_PATH, error.sentence);
      return { isListed: true, ...(!this.file.isMember && { failure: error }) };
    }
    const line = this.#splitter.nextLine;
    if (!this.isEmpty || this.#splitter.unfinished !== '') this.#end();
    if (this.format) {
      this.log.damage(line, 'unreadable-file', error.sentence);
      return { isListed: true };
    }
    // What it held is unknown, so it counts as lost.
    this.#looksLikeLog = true;
    const isOfSystem = error !== fault;
    return isOfSystem && this.file.namedAs !== undefined
      ? { failure: error }
      : this.#skip(error, 'unreadable-file');
  }

  #end(): void {
    this.#splitter.write(this.#decoder?.decode() ?? '');
    this.#splitter.end();
    this.#router.end();
  }

  #storedReport(): ReportData | undefined {
    const { storedReport, storedReports, isTornReport, isEmpty } = this.#router;
    if (storedReports + Number(isTornReport) > 1)
      throw new UnusableFileError('it holds more than one report; name each as a file of its own');
    if (storedReport) return openStoredReport(storedReport);
    if (isTornReport && this.#router.tooDeepLine)
      throw new LimitError(`its JSON ${TOO_DEEP}; remove that value`, this.#router.tooDeepLine);
    if (isTornReport || (isEmpty && this.file.namedAs === undefined))
      throw new UnusableFileError('the report is cut short or is not valid JSON; get the file again');
    return undefined;
  }

  #pastLimit(error: LimitError): FileResult {
    this.#looksLikeLog = true;
    return this.file.namedAs === undefined ? this.#skip(error) : { failure: error };
  }

  #skip(skipped: UnusableFileError, code: ProblemCode = UNUSABLE_PATH): FileResult {
    if (this.#side) return {};
    if (this.#looksLikeLog) this.log.refusal = { code, message: skipped.sentence, line: skipped.line ?? 1 };
    return { skipped, isListed: this.#looksLikeLog };
  }
}

/** Anything but a fault of the input or of the system is a bug of ours, and is thrown on. */
function asUnusable(error: unknown): UnusableFileError {
  if (error instanceof UnusableFileError) return error;
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  return new UnusableFileError(`${systemReason(error)}; check the file and its permissions`);
}

function noKnownFormat(): NoTraceError {
  return new NoTraceError(`it is in no known trace format (${FORMATS.map(({ name }) => name).join(', ')})`);
}

function tooLong(isPage: boolean): LimitError {
  const limit = formatCount(MOST_CHARACTERS);
  return new LimitError(
    isPage
      ? `it is HTML longer than the limit of ${limit} characters; name the traces that it was made from`
      : `it is longer than the limit of ${limit} bytes; write it as several files`,
  );
}
