import { formatCount } from '../model/units.ts';
import { parseJson } from './json.ts';
import { LIMITS } from './limits.ts';

export interface EntrySink {
  value(value: unknown, line: number): void;
  /** JSON that is cut short or malformed. */
  torn(text: string, line: number): void;
  /** A line that is not JSON at all: a banner, a progress line, or noise. */
  text(text: string, line: number): void;
}

export class RecordTooLargeError extends Error {
  constructor(readonly line: number) {
    super(`one record is longer than the limit of ${formatCount(LIMITS.recordCharacters)} characters`);
  }
}

interface OpenDocument {
  firstLine: number;
  lines: string[];
  characters: number;
  depth: number;
  /** Whether a `{` in the first column can be part of it. Otherwise one starts the next record. */
  isFlush: boolean;
}

const OPENING_LINES = 20;
const STARTS_JSON = /^(?:\{|\[\s*(?:[{\]]|$))/;

/** Cuts text into JSON values: one a line, indented over many lines, or both among plain lines. */
export class Splitter {
  #partialLine = '';
  #line = 0;
  #document?: OpenDocument;

  constructor(private readonly sink: EntrySink) {}

  /** Splits on LF only, since JSON strings hold raw U+2028. */
  write(chunk: string): void {
    let start = 0;
    for (let end; (end = chunk.indexOf('\n', start)) >= 0; start = end + 1) {
      this.#takeLine(this.#partialLine + chunk.slice(start, end));
      this.#partialLine = '';
    }
    this.#partialLine += chunk.slice(start);
    if (this.#partialLine.length > LIMITS.recordCharacters) throw new RecordTooLargeError(this.#line + 1);
  }

  end(): void {
    this.write('\n');
    this.#closeDocument();
  }

  /** The start of what is held back because its end has not come; empty if nothing is. */
  get unfinished(): string {
    return this.#document?.lines.slice(0, OPENING_LINES).join('\n') ?? this.#partialLine.trimStart();
  }

  /** For text that may go on: takes a last line that has no newline, if it ends a value. */
  pause(): void {
    const raw = this.#partialLine;
    const isContinued = this.#document && (this.#document.isFlush || raw[0] !== '{');
    if (!endsValue(raw.trim(), isContinued ? this.#document!.depth : 0)) return;
    this.write('\n');
    // What comes next is still on this line.
    this.#line--;
  }

  /** Joined files with no final newline put the start of one value on the last line of another. */
  #takeLine(raw: string): void {
    this.#line++;
    for (let rest: string | undefined = raw; rest;) rest = this.#take(rest);
  }

  /** Returns what follows a value that ends within the line. */
  #take(raw: string): string | undefined {
    // Also drops a CR and a byte-order mark.
    const text = raw.trim();
    if (text === '') return undefined;

    if (this.#document && !this.#document.isFlush && raw[0] === '{') this.#closeDocument();
    if (this.#document) return this.#extendDocument(this.#document, text, raw);

    if (!STARTS_JSON.test(text)) {
      const isTailOfRecord = text.endsWith('}') && text.includes('":');
      return void (isTailOfRecord ? this.sink.torn(text, this.#line) : this.sink.text(text, this.#line));
    }
    const value = text.length > 1 ? parseJson(text) : undefined;
    if (value !== undefined) return void this.#emit(value, this.#line);
    this.#document = { firstLine: this.#line, lines: [], characters: 0, depth: 0, isFlush: text[0] === '[' };
    return this.#extendDocument(this.#document, text, raw);
  }

  #extendDocument(document: OpenDocument, text: string, raw: string): string | undefined {
    if (document.lines.length === 1 && raw[0] === '"') document.isFlush = true;
    // Between two indented documents this is a seam, even when the first is torn and still open.
    const isSeam = !document.isFlush && raw.startsWith('}{');
    const { depth, end } = isSeam ? { depth: 0, end: 1 } : scan(text, document.depth);
    document.depth = depth;
    document.lines.push(text.slice(0, end));
    document.characters += end;
    if (document.characters > LIMITS.recordCharacters) throw new RecordTooLargeError(document.firstLine);
    if (depth > 0) return undefined;
    // The brackets of a torn record can balance by chance, so the rest of its line is part of the damage.
    const rest = text.slice(end);
    return this.#closeDocument(isSeam ? '' : rest) || isSeam ? rest : undefined;
  }

  /** Whether the document was valid JSON. */
  #closeDocument(restOfLine = ''): boolean {
    if (!this.#document) return false;
    const { lines, firstLine } = this.#document;
    this.#document = undefined;
    const text = lines.join('\n');
    const value = parseJson(text);
    if (value === undefined) this.sink.torn(text + restOfLine, firstLine);
    else this.#emit(value, firstLine);
    return value !== undefined;
  }

  #emit(value: unknown, line: number): void {
    if (Array.isArray(value)) for (const item of value) this.sink.value(item, line);
    else this.sink.value(value, line);
  }
}

/** Whether the line is whole values to its end, the first of which may have begun on earlier lines. */
function endsValue(line: string, depthBefore: number): boolean {
  if (!line.endsWith('}') && !line.endsWith(']')) return false;
  for (let rest = line, open = depthBefore; rest !== ''; open = 0) {
    const { depth, end } = scan(rest, open);
    if (depth > 0 || (open === 0 && parseJson(rest.slice(0, end)) === undefined)) return false;
    rest = rest.slice(end);
  }
  return true;
}

/** Follows brackets until all are closed or the line ends. A line that ends inside a string counts for none. */
function scan(line: string, depthBefore: number): { depth: number; end: number } {
  let depth = depthBefore;
  let inString = false;
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return { depth, end: index + 1 };
  }
  return { depth: inString ? depthBefore : depth, end: line.length };
}
