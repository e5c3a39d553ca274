import type { Format, Reducer } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { isObject, parseJson, type JsonObject } from '../input/json.ts';
import { LIMITS } from '../input/limits.ts';
import { unpackedName } from '../input/paths.ts';
import type { SourceLog } from '../input/source-log.ts';
import type { EntrySink } from '../input/splitter.ts';
import { LimitError } from '../input/unusable.ts';
import { formatCount } from '../common/units.ts';

const REMNANT_CHARACTERS = 2000;
/** Further torn records before the first whole one keep no text. */
const REMNANTS_KEPT = 1000;
const RECORD_OPENING = /^\{"\w+":/;
/** Comes along with a trace that is copied from an issue or a chat. */
const CODE_FENCE = /^```\w*$/;
const OBJECT_OPENING = /^\{\s*(?:"|$)/;
const REPORT_OPENING = /^\{\s*"reportVersion"/;

export const TOO_DEEP = `is nested deeper than the limit of ${formatCount(LIMITS.nesting)} levels`;

/** Takes the entries of one file, and hands each record to the format that recognises it. */
export class FileRouter implements EntrySink {
  /** Of the first record that was recognised. */
  format?: Format;
  /** One of our own JSON reports, which is read whole and not folded. */
  storedReport?: JsonObject;
  storedReports = 0;
  hasProgressLines = false;
  /** A whole record stands behind some text that we do not know. */
  quotesRecord = false;
  isBehindPrefix = false;
  #entries = 0;
  readonly #path: string;
  /** How the file's records begin, such as `{"schema":`. */
  #recordOpening?: string;
  /** Torn and foreign JSON before the first record. It is judged once the file proves to be a trace. */
  #early: { line: number; tornText: string; isTooDeep: boolean; isNoise: boolean }[] = [];
  #earlyForeignLines: number[] = [];

  constructor(
    private readonly log: SourceLog,
    private readonly reducerFor: (format: Format) => Reducer,
  ) {
    this.#path = unpackedName(log.path);
  }

  get isEmpty(): boolean {
    return this.#entries === 0;
  }

  get isTornReport(): boolean {
    return this.#early.some(({ tornText }) => REPORT_OPENING.test(tornText));
  }

  /** The file is one broken record, which does not show its format. */
  get isLoneTornRecord(): boolean {
    const [first] = this.#early;
    return this.#entries === 1 && !first?.isTooDeep && OBJECT_OPENING.test(first?.tornText ?? '');
  }

  /** In a file that is not known to be a trace. */
  get tooDeepLine(): number | undefined {
    return this.#early.find(({ isTooDeep }) => isTooDeep)?.line;
  }

  value(value: unknown, line: number, index?: number): void {
    this.#count(line);
    if (isObject(value) && this.#route(value, line, index)) return;
    if (this.format) return this.#foreignValue(line);
    this.#earlyForeignLines.push(line);
    if (!isObject(value) || !('reportVersion' in value)) return;
    this.storedReport = value;
    this.storedReports++;
  }

  torn(text: string, line: number, isTooDeep = false): void {
    this.#count(line);
    const isNoise = !OBJECT_OPENING.test(text) && this.#isNoise(text);
    const kept = this.#early.length < REMNANTS_KEPT ? REMNANT_CHARACTERS : 0;
    if (!this.format) this.#early.push({ line, tornText: text.slice(0, kept), isTooDeep, isNoise });
    else if (!(isNoise && this.log.isCapturedOutput)) this.#tornRecord(line, isTooDeep);
    if (!isTooDeep) this.#salvage(text, line);
  }

  text(text: string, line: number): void {
    const isProgress = FORMATS.some((format) => format.progressLine?.test(text));
    this.#count(line);
    this.hasProgressLines ||= isProgress;
    if (this.format && !isProgress && !CODE_FENCE.test(text) && !this.log.isCapturedOutput) {
      this.log.damage(line, 'invalid-line', 'A line that is not a JSON record was skipped.');
    }
  }

  /** A file with no whole record can still be what is left of a trace, and then it is damage. */
  end(): void {
    if (this.format) return;
    const path = this.#path;
    const remnant = this.isEmpty ? '' : this.#early.find((entry) => entry.tornText)?.tornText;
    const isPlainText = !this.isEmpty && this.#early.length + this.#earlyForeignLines.length === 0;
    if (isPlainText) this.format = FORMATS.find((format) => format.ownsName?.(path));
    else if (remnant !== undefined)
      this.format = FORMATS.find((format) => format.recognisesRemnant(remnant, path));
    if (!this.format) return;
    this.reducerFor(this.format).pushRemnant?.(this.log);
    if (this.isEmpty) this.log.damage(1, 'empty-file', 'The file is empty: its record was lost.');
    if (isPlainText) this.#tornRecord(1);
    this.#judgeEarlyEntries();
  }

  /** A file that is no JSON. Its records are numbered from 1, in place of lines. */
  async decode(format: Format, bytes: Buffer): Promise<void> {
    for (const record of await format.otherFiles!.decode(bytes, this.log)) {
      this.format = format;
      this.reducerFor(format).push(record, this.log, ++this.#entries);
    }
  }

  #count(line: number): void {
    if (++this.#entries <= LIMITS.unrecognisedEntries || this.format) return;
    throw new LimitError(
      `it has no known record within the limit of ${formatCount(LIMITS.unrecognisedEntries)} lines and values; remove those, or leave it out`,
      line,
    );
  }

  /** Of text that does not open as a record does: whether it is plainly not what is left of one. */
  #isNoise(text: string): boolean {
    if (!text.includes('":')) return true;
    const quoted = parseJson(text.slice(text.indexOf('{"')));
    if (!isObject(quoted)) return false;
    const isRecord = FORMATS.some((format) => format.recognises(quoted, this.#path));
    this.quotesRecord ||= isRecord;
    return !isRecord;
  }

  #route(record: JsonObject, line: number, index?: number): boolean {
    const recognises = (format?: Format): boolean => format?.recognises(record, this.#path, index) === true;
    const continues = recognises(this.format) || this.format?.continues?.(record);
    const format = continues ? this.format : FORMATS.find(recognises);
    if (!format) return false;
    // Other programs print in such a log too.
    if (this.isBehindPrefix) this.log.isCapturedOutput = true;
    this.reducerFor(format).push(record, this.log, line, index);
    if (!this.format) {
      this.format = format;
      this.#recordOpening = `{${JSON.stringify(Object.keys(record)[0])}:`;
      this.#judgeEarlyEntries();
    }
    return true;
  }

  #judgeEarlyEntries(): void {
    for (const { line, isTooDeep, isNoise } of this.#early.splice(0))
      if (!(isNoise && this.log.isCapturedOutput)) this.#tornRecord(line, isTooDeep);
    for (const line of this.#earlyForeignLines.splice(0)) this.#foreignValue(line);
  }

  #foreignValue(line: number): void {
    if (this.log.isCapturedOutput) this.log.countUnknownKind('other JSON value');
    else
      this.log.damage(line, 'invalid-record', 'A JSON value that is no record of this format was skipped.');
  }

  #tornRecord(line: number, isTooDeep = false): void {
    if (isTooDeep) this.log.damage(line, 'invalid-record', `A record ${TOO_DEEP}, and was skipped.`);
    else this.log.damage(line, 'torn-record', 'A record is cut short or is not valid JSON, and was skipped.');
  }

  /** After a torn write, the next record lands on the same line. It is read, but the line stays damage. */
  #salvage(text: string, line: number): void {
    const opening = this.#recordOpening ?? RECORD_OPENING.exec(text)?.[0];
    const start = opening === undefined ? -1 : text.lastIndexOf(opening);
    const record = start > 0 ? parseJson(text.slice(start)) : undefined;
    const { records } = this.log;
    if (isObject(record)) this.#route(record, line);
    this.log.records = records;
  }
}
