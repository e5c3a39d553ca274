import { posix } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { Format } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import type { InputFile } from '../input/find-files.ts';
import { DamagedGzipError } from '../input/gzip.ts';
import { MOST_CHARACTERS } from '../input/heap.ts';
import { unpackedName } from '../input/paths.ts';
import { readInput } from '../input/read-input.ts';
import { SourceLog } from '../input/source-log.ts';
import { Splitter } from '../input/splitter.ts';
import { LimitError, NoTraceError, UnusableFileError } from '../input/unusable.ts';
import type { ReportData } from '../model/report.ts';
import { formatCount } from '../common/units.ts';
import { FileRouter, TOO_DEEP } from './file-router.ts';
import type { Folds } from './folds.ts';
import { openStoredReport } from './stored-report.ts';

const OPENING_CHARACTERS = 2000;
/** Before any brace, since a record can quote a page. */
const PAGE_OPENING = /^[^{]*?<(?:!doctype html|html[\s>])/i;
/** Zip or tar. The records of a tar file can be read, but not which file each is from. */
const ARCHIVE_OPENING = /^(?:PK\p{Cc}{2}|[^]{257}ustar(?: {2})?\0)/u;
const JSON_LINES_NAME = /\.(?:jsonl|ndjson)$/i;

class GivenUp extends Error {}

/** Takes the text of one file as it comes, and folds its records. A named file that is HTML is held whole. */
export class FileReading {
  readonly log: SourceLog;
  /** Those whose reducers hold something of this file. */
  readonly formats = new Set<Format>();
  readonly #router: FileRouter;
  readonly #splitter: Splitter;
  #held = '';
  #isPage?: boolean;

  constructor(
    readonly file: InputFile,
    private readonly folds: Folds,
  ) {
    this.log = new SourceLog(file.path, file.absolutePath);
    this.#router = new FileRouter(this.log, (format) => {
      this.formats.add(format);
      return folds.reducerFor(format);
    });
    this.#splitter = new Splitter(this.#router);
    if (file.namedAs === undefined) this.#isPage = false;
  }

  get format(): Format | undefined {
    return this.#router.format;
  }

  get hasGivenUp(): boolean {
    return this.#router.hasGivenUp;
  }

  get isEmpty(): boolean {
    return !this.#isPage && this.#router.isEmpty;
  }

  /**
   * JSON Lines that break off before they show a format. That may have been a trace, so it counts as lost. A
   * `.json` file does not: many that are no trace, such as those with comments, are not valid JSON.
   */
  get mayBeLostTrace(): boolean {
    return this.#router.isLoneTornRecord && this.#isJsonLines;
  }

  get #isJsonLines(): boolean {
    return JSON_LINES_NAME.test(unpackedName(this.file.path));
  }

  /** The text so far stops inside what is, or looks like, a record of a trace. */
  get endsInRecord(): boolean {
    const start = this.#splitter.unfinished.slice(0, OPENING_CHARACTERS);
    if (start === '') return false;
    return (
      this.format !== undefined ||
      (this.#router.isEmpty && this.#isJsonLines && start.startsWith('{')) ||
      FORMATS.some((each) => each.recognisesRemnant(start, unpackedName(this.file.path)))
    );
  }

  /** Reads to the end, or until it is plain that this is no trace. */
  async readWhole(): Promise<void> {
    const decoder = new StringDecoder('utf8');
    try {
      await readInput(this.file.absolutePath, (bytes) => {
        this.write(decoder.write(bytes));
        if (this.hasGivenUp) throw new GivenUp();
      });
    } catch (error) {
      if (error instanceof GivenUp) return;
      if (!(error instanceof DamagedGzipError)) throw error;
      const line = this.#splitter.nextLine;
      this.#end();
      if (!this.format) throw error;
      return this.log.damage(line, 'unreadable-file', error.sentence);
    }
    this.write(decoder.end());
    this.#end();
  }

  write(chunk: string): void {
    this.folds.checkHeap(chunk.length);
    this.#held += chunk;
    if (this.#isPage === undefined) {
      const opening = this.#held.slice(0, OPENING_CHARACTERS);
      if (ARCHIVE_OPENING.test(opening))
        throw new UnusableFileError('it is an archive; unpack it, and name the folder');
      if (PAGE_OPENING.test(opening)) this.#isPage = true;
      else if (opening.includes('{') || opening.length === OPENING_CHARACTERS) this.#isPage = false;
    }
    if (this.#isPage === false) {
      this.#splitter.write(this.#held);
      this.#held = '';
    } else if (this.#held.length > MOST_CHARACTERS) {
      throw new LimitError(
        `it is HTML longer than the limit of ${formatCount(MOST_CHARACTERS)} characters; name the traces that it was made from`,
      );
    }
  }

  /** More text may come, so a record that is not whole is kept for it. */
  pause(): void {
    this.#splitter.pause();
    if (!this.#router.isEmpty && this.#splitter.unfinished === '') this.#router.end();
  }

  #end(): void {
    if ((this.#isPage ??= false)) return;
    this.write('');
    this.#splitter.end();
    this.#router.end();
  }

  /** For a file that is no trace. Undefined for one to pass over; throws for one that should be usable. */
  async storedReport(reportsInFolders = false): Promise<ReportData | undefined> {
    if (this.#isPage) return openStoredReport((await import('./stored-page.ts')).reportInPage(this.#held));
    const router = this.#router;
    const isNamed = this.file.namedAs !== undefined;
    const isReportName = reportsInFolders && posix.basename(unpackedName(this.file.path)) === 'report.json';
    if (router.hasProgressLines || !(isNamed || isReportName)) return undefined;
    if (router.storedReports + Number(router.isTornReport) > 1)
      throw new UnusableFileError('it holds more than one report; name each as a file of its own');
    if (router.storedReport) return openStoredReport(router.storedReport);
    if (router.tooDeepLine)
      throw new LimitError(`its JSON ${TOO_DEEP}; remove that value`, router.tooDeepLine);
    if (router.isTornReport || router.isEmpty)
      throw new UnusableFileError('the report is cut short or is not valid JSON; get the file again');
    if (!isNamed) return undefined;
    if (router.isLoneTornRecord)
      throw new UnusableFileError(
        'its only record is cut short or is not valid JSON; get the file again, or leave it out',
      );
    const formats = FORMATS.map((format) => format.name).join(', ');
    throw new NoTraceError(`it is not UTF-8 JSON in a known trace format (${formats})`);
  }
}
