import { formatCount } from '../common/units.ts';
import { Brackets } from './brackets.ts';
import { MOST_CHARACTERS, requireRoomToParse } from './heap.ts';
import { parseJson, withNullForNaN } from './json.ts';
import { LIMITS } from './limits.ts';
import { behindPrefix } from './log-prefix.ts';
import { LimitError } from './unusable.ts';

export interface EntrySink {
  /** `index` is that of an item in its array. */
  value(value: unknown, line: number, index?: number): void;
  /** JSON that is cut short or malformed, or that was not parsed because it nests past the limit. */
  torn(text: string, line: number, isTooDeep?: boolean): void;
  /** A line that is not JSON at all: a banner, a progress line, or noise. */
  text(text: string, line: number): void;
  /** Kept up to date by the splitter: the line at hand stood behind a log's prefix. */
  isBehindPrefix?: boolean;
}

interface OpenDocument {
  firstLine: number;
  lines: string[];
  characters: number;
  brackets: Brackets;
  /** A line that starts so is the next record, and this one is torn. Undefined if the layout does not tell. */
  nextOpening?: string;
}

const OPENING_LINES = 20;
const STARTS_JSON = /^(?:\{|\[\s*(?:[{\]]|$))/;
/** A longer text is measured before it is parsed, since it could fill the heap. */
const LONG_TEXT = 1_000_000;
/** An empty object and its place in a list take 64, and count as two. */
const BYTES_PER_VALUE = 32;

/**
 * Cuts text into JSON values: one a line, indented over many lines, or both among plain lines. The items of an
 * array are taken one by one, so an array can be of any size.
 */
export class Splitter {
  #partialLine = '';
  #line = 0;
  #linesWithoutRecord = 0;
  #document?: OpenDocument;
  #isInArray = false;
  #items = 0;
  /** A line from behind a prefix, which the next may go on with. */
  #logLine?: { text: string; line: number; isPartial: boolean };

  constructor(private readonly sink: EntrySink) {}

  /** Splits on LF only, since JSON strings hold raw U+2028. */
  write(chunk: string): void {
    let start = 0;
    for (let end; (end = chunk.indexOf('\n', start)) >= 0; start = end + 1) {
      this.#takeLine(this.#partialLine + chunk.slice(start, end));
      this.#partialLine = '';
    }
    this.#partialLine += chunk.slice(start);
    if (this.#partialLine.length > MOST_CHARACTERS) throw tooLong(this.#line + 1);
  }

  end(): void {
    if (this.#partialLine !== '') this.write('\n');
    this.#flushLogLine();
    if (this.#document) this.#closeDocument();
    else if (this.#isInArray) this.sink.torn('[', this.#line);
  }

  /** The number of the line that comes next, or is under way. */
  get nextLine(): number {
    return this.#line + 1;
  }

  /** The start of what is held back because its end has not come; empty if nothing is. */
  get unfinished(): string {
    if (this.#document) return this.#document.lines.slice(0, OPENING_LINES).join('\n');
    return this.#lastLine.trimStart() || (this.#isInArray ? '[' : '');
  }

  /** For text that may go on: takes a last line that has no newline, if it ends a value. */
  pause(): void {
    const raw = this.#lastLine;
    const ownDepth = this.#document && !startsNext(this.#document, raw) ? this.#document.brackets.depth : 0;
    const isWhole = endsValue(raw.trim(), ownDepth + Number(this.#isInArray));
    if (isWhole && this.#partialLine !== '') {
      this.write('\n');
      // What comes next is still on this line.
      this.#line--;
    }
    if (isWhole || !this.#logLine?.text.includes('{')) this.#flushLogLine();
  }

  /** As far as it has come, without its prefix. */
  get #lastLine(): string {
    if (this.#partialLine === '') return this.#logLine?.text ?? '';
    return behindPrefix(this.#partialLine)?.text ?? this.#partialLine;
  }

  #takeLine(raw: string): void {
    this.#line++;
    if (++this.#linesWithoutRecord > LIMITS.linesWithoutRecord) throw tooManyLines(this.#line);
    const next = behindPrefix(raw);
    const held = this.#logLine;
    if (next && held && (held.isPartial || next.goesOn)) {
      held.text += next.text;
      held.isPartial = next.isPartial;
      if (held.text.length > MOST_CHARACTERS) throw tooLong(held.line);
    } else {
      this.#flushLogLine();
      if (next) this.#logLine = { ...next, line: this.#line };
      else this.#takeAll(raw, this.#line, false);
    }
  }

  #flushLogLine(): void {
    const held = this.#logLine;
    this.#logLine = undefined;
    if (held) this.#takeAll(held.text, held.line, true);
  }

  /** Joined files with no final newline put the start of one value on the last line of another. */
  #takeAll(raw: string, line: number, isBehindPrefix: boolean): void {
    this.sink.isBehindPrefix = isBehindPrefix;
    for (let rest = this.#take(raw, line, true); rest;) rest = this.#take(rest, line, false);
  }

  /** Returns what follows a value, or an array's punctuation, within the line. */
  #take(raw: string, line: number, startsLine: boolean): string | undefined {
    // Also drops a CR and a byte-order mark.
    const text = raw.trim();
    if (text === '') return undefined;

    if (this.#document && startsNext(this.#document, raw)) this.#closeDocument();
    if (this.#document) {
      this.#linesWithoutRecord--;
      return this.#extendDocument(this.#document, text, raw);
    }

    if (this.#isInArray && (text[0] === ',' || text[0] === ']')) {
      this.#isInArray = text[0] === ',';
      return text.slice(1);
    }
    if (!STARTS_JSON.test(text)) {
      const isTailOfRecord = text.endsWith('}') && text.includes('":');
      return void (isTailOfRecord ? this.sink.torn(text, line) : this.sink.text(text, line));
    }
    const mayBeWhole = startsLine && text.length > 1 && text.length < LONG_TEXT && !text.endsWith(',');
    const value = mayBeWhole ? parseJson(text) : undefined;
    if (value !== undefined) return void this.#emit(value, line);
    if (text[0] === '[' && !this.#isInArray) {
      this.#isInArray = true;
      this.#items = 0;
      return text.slice(1);
    }
    const nextOpening = this.#nextOpening(text, raw, startsLine);
    this.#document = {
      firstLine: line,
      lines: [],
      characters: 0,
      brackets: new Brackets(),
      nextOpening,
    };
    return this.#extendDocument(this.#document, text, raw);
  }

  #nextOpening(text: string, raw: string, startsLine: boolean): string | undefined {
    if (text[0] === '[') return undefined;
    return this.#isInArray && startsLine ? raw.slice(0, raw.indexOf('{') + 1) : '{';
  }

  #extendDocument(document: OpenDocument, text: string, raw: string): string | undefined {
    // With no indentation, a brace at the start of a line can be part of the document.
    if (
      document.lines.length === 1 &&
      text[0] === '"' &&
      raw.indexOf('"') < (document.nextOpening?.length ?? 0)
    )
      document.nextOpening = undefined;
    // Between two indented documents this is a seam, even when the first is torn and still open.
    const isSeam = document.nextOpening !== undefined && raw.startsWith('}{');
    const end = isSeam ? 1 : document.brackets.follow(text);
    document.lines.push(text.slice(0, end));
    document.characters += end;
    if (document.characters > MOST_CHARACTERS) throw tooLong(document.firstLine);
    if (document.brackets.depth > 0 && !isSeam) return undefined;
    // The brackets of a torn record can balance by chance, so the rest of its line is part of the damage.
    const rest = text.slice(end);
    const isApart = isSeam || (this.#isInArray && /^\s*[,\]]/.test(rest));
    return this.#closeDocument(isApart ? '' : rest) || isApart ? rest : undefined;
  }

  /** Whether the document was valid JSON. */
  #closeDocument(restOfLine = ''): boolean {
    const { lines, firstLine, brackets } = this.#document!;
    this.#document = undefined;
    const text = lines.join('\n');
    const value = parseMeasured(text, brackets);
    if (value === undefined) this.sink.torn(text + restOfLine, firstLine, brackets.deepest > LIMITS.nesting);
    else this.#emit(value, firstLine);
    return value !== undefined;
  }

  #emit(value: unknown, line: number): void {
    this.#linesWithoutRecord = 0;
    if (Array.isArray(value)) value.forEach((item, index) => this.sink.value(item, line, index));
    else this.sink.value(value, line, this.#isInArray ? this.#items++ : undefined);
  }
}

function parseMeasured(text: string, { depth, deepest, values }: Brackets): unknown {
  if (deepest > LIMITS.nesting) return undefined;
  if (text.length >= LONG_TEXT) requireRoomToParse(text.length + values * BYTES_PER_VALUE);
  return (
    parseJson(text) ??
    (depth === 0 && /NaN|Infinity/.test(text) ? parseJson(withNullForNaN(text)) : undefined)
  );
}

function startsNext({ nextOpening }: OpenDocument, raw: string): boolean {
  return nextOpening !== undefined && raw.startsWith(nextOpening);
}

/** Whether the line is whole values to its end, the first of which may have begun on earlier lines. */
function endsValue(line: string, depthBefore: number): boolean {
  if (!line.endsWith('}') && !line.endsWith(']')) return false;
  for (let rest = line, open = depthBefore; rest !== ''; open = 0) {
    const brackets = new Brackets();
    brackets.depth = open;
    const end = brackets.follow(rest);
    if (brackets.depth > 0) return false;
    if (open === 0 && parseMeasured(rest.slice(0, end), brackets) === undefined) return false;
    rest = rest.slice(end);
  }
  return true;
}

function tooLong(line: number): LimitError {
  return new LimitError(
    `one record is longer than the limit of ${formatCount(MOST_CHARACTERS)} characters; remove it, or write one record a line`,
    line,
  );
}

function tooManyLines(line: number): LimitError {
  return new LimitError(
    `it passes the limit of ${formatCount(LIMITS.linesWithoutRecord)} lines in a row without a record; remove those lines`,
    line,
  );
}
