import { blankMarks } from '../marks.ts';
import type { Span } from '../span.ts';

/** An apostrophe within a word neither opens nor closes one. A literal that was cut short ends with its line. */
const LITERAL =
  /(?<![\p{L}\p{N}\\\])])[bfru]?(?:'((?:[^'\\\n]|\\.|'(?=\p{L})){1,2000})(?:'|$)|"((?:[^"\\\n]|\\.){1,2000})(?:"|$)|“([^“”\n]{1,2000})”)|''|""/dgmu;
/** Before a literal that is itself an error's message, or a test's title. */
const OWN_WORDS =
  /(?:\b(?:message|msg|error|detail|reason)\\?['"]? ?[:=] ?|(?:Error|Exception)\((?:-?\d+, )?|\b[Tt]est )[bfru]?.$/;
const COMMAND =
  /^(?:git|npm|npx|pnpm|yarn|node|pip3?|python3?|uv|cargo|go|make|mvn|gradle|docker|tsc|bash|sh|\/bin\/\w+) [\w :./@=-]{1,60}$/;
/** Words of types and declarations, which compilers put in quotes. */
const KEYWORD =
  /\b(?:const|unsigned|signed|struct|static|long|int|char|void|typeof|keyof|readonly|extends|string|number|boolean|undefined|null|async|await|function|import|export|impl|dyn|mut|fn|use strict)\b/g;
const PROSE = [
  /[\p{L}\p{N}][,.:!?]? [\p{L}\p{N}'’$€£%.-]{1,40}[,:!?]? [\p{L}\p{N}]/u,
  /(?<![\p{L}\p{N}])\p{Lu}\p{Ll}{1,40}[,.!]? [\p{L}\p{N}]{2}/u,
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]{3}|[^\P{L}\p{sc=Latin}]{2} \p{L}/u,
];
/** A row of a table, or JSON. */
const DATA = /\w(?:[,;|\t]|\\t)[^\s,;|]{1,80}(?:[,;|\t]|\\t)\w|^[[{].{0,80}["']: ?["'\d[{]/;

/** Go's backticks and JUnit's angle brackets. Compilers put code in the same, so only a sentence counts. */
const SENTENCE_LITERAL =
  /\b(?:got|want|was|expected|actual):? ?(?:`([^`\n]{1,2000})(?:`|$)|<([^>\n]{1,2000})(?:>|$))/dgim;
const SENTENCE = /(?:\p{L}{1,30}[,.:!?]? ){3}\p{L}|\p{Lu}\p{Ll}{1,30},? \p{Lu}\p{Ll}/u;
/** A field whose value is a proper name. */
const NAMED_FIELD =
  /[{,] ?(?!["']?(?:message|msg|error|detail|reason|status|type|code|title|kind)\b)["']?\w{1,40}["']?: ?["'](\p{Lu}\p{Ll}{1,40})["']/dgu;

/** The quoted literals of a message that are prose or data, whose source the trace may not hold. */
export function findLiterals(message: string): Span[] {
  const others = [...message.matchAll(SENTENCE_LITERAL)]
    .filter(([, backticked, bracketed]) => SENTENCE.test((backticked ?? bracketed!).replace(KEYWORD, '_')))
    .concat([...message.matchAll(NAMED_FIELD)])
    .map(({ indices }): Span => {
      const [start, end] = indices!.slice(1).find(Boolean)!;
      return { start, end, kind: 'quote' };
    });
  return findInQuotationMarks(message, 0).concat(others);
}

function findInQuotationMarks(message: string, offset: number): Span[] {
  return Array.from(message.matchAll(LITERAL)).flatMap((match): Span[] => {
    const [start, end] = match.indices!.slice(1).find(Boolean) ?? [0, 0];
    const literal = message.slice(start, end);
    if (OWN_WORDS.test(message.slice(Math.max(0, start - 30), start)))
      return findInQuotationMarks(literal, offset + start);
    return isProseOrData(literal) ? [{ start: offset + start, end: offset + end, kind: 'quote' }] : [];
  });
}

function isProseOrData(literal: string): boolean {
  if (COMMAND.test(literal) || /^(?:[A-Za-z]:\\|\.{0,2}\/|~\/)\S/.test(literal)) return false;
  const words = blankMarks(literal).replace(KEYWORD, '_');
  return DATA.test(words) || PROSE.some((pattern) => pattern.test(words));
}
