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

  #takeLine(raw: string): void {
    this.#line++;
    // Also drops a CR and a byte-order mark.
    const text = raw.trim();
    if (text === '') return;

    if (this.#document && !this.#document.isFlush && raw[0] === '{') this.#closeDocument();
    if (this.#document) return this.#extendDocument(this.#document, text, raw);

    if (!STARTS_JSON.test(text)) {
      const isTailOfRecord = text.endsWith('}') && text.includes('":');
      return isTailOfRecord ? this.sink.torn(text, this.#line) : this.sink.text(text, this.#line);
    }
    const value = text.length > 1 ? parseJson(text) : undefined;
    if (value !== undefined) return this.#emit(value, this.#line);
    this.#document = { firstLine: this.#line, lines: [], characters: 0, depth: 0, isFlush: text[0] === '[' };
    this.#extendDocument(this.#document, text, raw);
  }

  #extendDocument(document: OpenDocument, text: string, raw: string): void {
    if (document.lines.length === 1 && raw[0] === '"') document.isFlush = true;
    document.lines.push(text);
    document.characters += text.length;
    if (document.characters > LIMITS.recordCharacters) throw new RecordTooLargeError(document.firstLine);
    const change = depthChange(text);
    document.depth += change ?? 0;
    // A first line that ends inside a string is a torn record, not the start of a longer one.
    if (document.depth <= 0) this.#closeDocument();
  }

  #closeDocument(): void {
    if (!this.#document) return;
    const { lines, firstLine } = this.#document;
    this.#document = undefined;
    const text = lines.join('\n');
    const value = parseJson(text);
    if (value === undefined) this.sink.torn(text, firstLine);
    else this.#emit(value, firstLine);
  }

  #emit(value: unknown, line: number): void {
    if (Array.isArray(value)) for (const item of value) this.sink.value(item, line);
    else this.sink.value(value, line);
  }
}

/** Brackets opened less brackets closed; undefined when the line ends inside a string. */
function depthChange(line: string): number | undefined {
  let change = 0;
  let inString = false;
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') change++;
    else if (character === '}' || character === ']') change--;
  }
  return inString ? undefined : change;
}
