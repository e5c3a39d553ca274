/* Where the value after a name begins and ends, in shell, JSON, YAML and prose alike. */
import type { Range } from '../../span.ts';
import { beforePunctuation, nextIndex } from './rule.ts';

const WORD_END = /\s|["'`](?!\w)|(?<!\\)\\+["nr]|[,;&#](?=[\w-]{1,40}=|["'])/g;
const LINE_END = /\n|(?<!\\)\\+[nr]/g;
const LIST_START = /\[\s{0,200}(?=["'])/y;
const LIST_SEPARATOR = /,\s{0,200}(?=["'])/y;
const SHELL_APOSTROPHES = [`'\\''`, `'"'"'`];

export function isQuote(character: string | undefined): character is string {
  return character === '"' || character === "'" || character === '`';
}

export function word(text: string, start: number): Range {
  return { start, end: beforePunctuation(text, start, nextIndex(text, WORD_END, start)) };
}

export function restOfLine(text: string, start: number): Range {
  return { start, end: nextIndex(text, LINE_END, start) };
}

/** Up to the closing `quote`, or to the end of the line if the text was cut before it. */
export function untilQuote(text: string, start: number, quote: string): Range {
  let end = start;
  while (end < text.length && text[end] !== '\n') {
    if (text[end] === quote) {
      const apostrophe = SHELL_APOSTROPHES.find((form) => text.startsWith(form, end));
      if (!apostrophe) break;
      end += apostrophe.length;
    } else {
      // In single quotes a backslash is itself, unless it escapes an apostrophe inside a word.
      const escapes = text[end] === '\\' && (quote !== "'" || /^'\w/.test(text.slice(end + 1, end + 3)));
      end += escapes && text[end + 1] !== '\n' ? 2 : 1;
    }
  }
  return { start, end: Math.min(end, text.length) };
}

/** The string, or the list of strings, that opens at `start`; empty if neither does. */
export function quotedValues(text: string, start: number): Range[] {
  if (isQuote(text[start])) return [untilQuote(text, start + 1, text[start])];
  const items: Range[] = [];
  let opener = LIST_START;
  opener.lastIndex = start;
  while (opener.test(text)) {
    const item = untilQuote(text, opener.lastIndex + 1, text[opener.lastIndex]!);
    items.push(item);
    opener = LIST_SEPARATOR;
    opener.lastIndex = item.end + 1;
  }
  return items;
}
