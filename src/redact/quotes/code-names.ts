import type { Range, Span } from '../span.ts';

const TOKEN = /[^\s'"`()[\]{}<>,;=|]+/g;
const PATH =
  /^(?:file:\/\/|node:|[A-Za-z]:)?[\w@~.$+-]*(?:[\\/][\w@~.$+-]*)+(?::\d+){0,2}$|^[\w.-]+\.[a-z]\w{0,5}(?::\d+){0,2}$/;
/** Words joined as code joins them. A long row of digits, or letters and digits in turn, is data. */
const IDENTIFIER =
  /^[-_$.#@]{0,2}[A-Za-z]+\d{0,4}(?:[-_$.#:]{1,2}(?:[A-Za-z]+\d{0,4}|\d{1,4}[a-z]?))*_{0,2}$/;
const JOINT = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[_$.#:]|^-|-.*-|^E[A-Z]{4,}$|^[A-Z]+\d+$/;
const LONGEST_NAME = 300;
/** Around a name, and no part of it. */
const PUNCTUATION = /[.:!?]{1,3}$/;
const TELLING = /[\p{L}\p{N}]/u;
/** A lone word that is shorter is the glue between names, as in `at parseOrder (src/order.js:3)`. */
const SHORTEST_LONE_WORD = 12;

/** What systems and runtimes say to everyone, so that any log or document may hold it too. */
const STOCK_PHRASE =
  /No such file or directory|Permission denied|Operation not permitted|Connection refused|Address already in use|command not found|No module named|Cannot find module|Cannot read properties of (?:undefined|null)|object has no attribute|got an unexpected keyword argument|is not a function|is not defined|environment variable/gi;

/** Each character keeps its place. */
export function withoutStockPhrases(text: string): string {
  return text.replace(STOCK_PHRASE, (phrase) => '\x02'.repeat(phrase.length));
}

/** A path, an identifier or an error's type: what an error has to repeat from the code to be of use. */
export function isCodeName(token: string): boolean {
  const name = token.replace(PUNCTUATION, '');
  if (name.length > LONGEST_NAME) return false;
  // An escape, as in `\nthe`, makes no path.
  if (name.includes('\\') && !/^[A-Za-z]:\\|\.\w{1,5}(?::\d+){0,2}$/.test(name)) return false;
  if (PATH.test(name)) return /[A-Za-z]/.test(name) && !/^(?=.*\d)(?=.*[A-Z])[A-Za-z\d+/]{20,}$/.test(name);
  return IDENTIFIER.test(name) && JOINT.test(name);
}

/** What of each quote is to be masked: not the names at its ends, and nothing if it is little but names. */
export function withoutCodeNames(text: string, quotes: readonly Span[]): Span[] {
  if (quotes.length === 0) return [];
  const tokens = Array.from(text.matchAll(TOKEN))
    .filter(([token]) => TELLING.test(token) && !isCodeName(token))
    .map(({ 0: token, index }) => ({ start: index, end: index + token.length }));
  let first = 0;
  return quotes.flatMap((quote) => {
    while (first < tokens.length && tokens[first]!.end <= quote.start) first++;
    const words: Range[] = [];
    for (let at = first; at < tokens.length && tokens[at]!.start < quote.end; at++) {
      const word = {
        start: Math.max(tokens[at]!.start, quote.start),
        end: Math.min(tokens[at]!.end, quote.end),
      };
      if (TELLING.test(text.slice(word.start, word.end))) words.push(word);
    }
    if (words.length === 0) return [];
    let [start, end] = [words[0]!.start, words.at(-1)!.end];
    // Within a user's own sentence, even a name or a piece of a URL is private.
    if (quote.kind === 'prompt') {
      start = quote.start + text.slice(quote.start, quote.end).search(TELLING);
      for (end = quote.end; /[\s'"\\]/.test(text[end - 1]!);) end--;
    }
    return words.length > 2 || lengthOf(words) >= SHORTEST_LONE_WORD ? [{ ...quote, start, end }] : [];
  });
}

function lengthOf(ranges: readonly Range[]): number {
  return ranges.reduce((sum, { start, end }) => sum + end - start, 0);
}
