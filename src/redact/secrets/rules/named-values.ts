/* Secrets that their name gives away: assignments, JSON and YAML members, headers and flags. */
import {
  classifyName,
  isBase64Login,
  isPlaceholder,
  isStatusWord,
  looksGenerated,
  NAME_ENDING,
  NAME_ENDINGS,
  wordsOf,
} from '../secret-names.ts';
import type { MarkerKind, Range, Span } from '../../span.ts';
import { anyOf, type Rule } from './rule.ts';
import { isQuote, quotedValues, restOfLine, untilQuote, word } from './value-range.ts';

const ASSIGNS = /(?:["']\]?(?= ?=)|["'`])?[ \t]{0,40}(?::=|=>|={1,3}|:(?!:))[ \t]{0,40}/;
const FOLLOWS_FLAG = /["'],\s{0,200}(?=["'])|[ \t]{1,8}/;
const NAME_END = new RegExp(`(${NAME_ENDING})(?:(${ASSIGNS.source})|${FOLLOWS_FLAG.source})`, 'gi');
const NAME_CHARACTER = /[\w.-]/;
const LOOKBACK = 80;

const KEY_QUALIFIER = /\b(?:api|access|private|secret) $/i;
const ERROR_CODE = /^(?:e|err) |\b(?:invalid|missing|bad|expired|unexpected|unknown|no)\b/;
const PASSWORD_WORDS = /(?:password|passwd|passphrase|secret)$/;
const PROSE_WORD = /^(?:[A-Z]?[a-z]{1,14}(?:'t)?|E[A-Z_]{3,24}|[1-5]\d\d)$/;
const AUTH_SCHEME = /(?:Bearer|Basic|Token|Bot|ApiKey|Negotiate|NTLM)(?: +|$)/iy;
const AUTH_WITH_PARAMETERS = /^(?:Digest|OAuth|AWS4-\S+)$/;
/** An opening object, an expansion or a placeholder. An escaped quote is left to the scan of the unescaped text. */
const NOT_A_VALUE = new RegExp(
  anyOf([
    /\{(?:["'\s{}]|\w{1,40}:|$)|\[[\s{\]]/,
    /\$\{\{|\$\{\w{1,80}\}|\$\(/,
    /<[A-Za-z _-]{1,40}>/,
    /\\+["']/,
  ]),
  'y',
);
/** What follows a colon in a selector or a position in a file. */
const PSEUDO_CLASS_OR_LINE =
  /^(?:(?:visible|hover|focus|checked|disabled|enabled)\b|(?:not|has|is)\(|(?:nth|first|last|has)-|\d{1,5}(?::\d+)?$)/;
const TYPE_NAME = /^(?:&?str|String|SecretStr|bytes|Option(?:al\[|<)\w+>?)$/;
const CODE_EXPRESSION = /^(?:await$|new$|[A-Za-z_.]{1,80}[([])/;
/** Encoded bytes, with or without parameters such as `t=…,v1=…`. */
const SIGNATURE = /^(?=.{0,200}?[\d+/=])[\w+/=%.,:"-]{8}[\w+/=%.,:"-]*$/;

/** A name of interest, and what stands around it. */
interface Site {
  name: string;
  words: string;
  before: string;
  /** Absent after a flag. */
  operator: string | undefined;
  valueStart: number;
}

export const NAMED_VALUES: Rule = {
  hint: NAME_ENDINGS,
  find(text) {
    const spans: Span[] = [];
    NAME_END.lastIndex = 0;
    for (let match = NAME_END.exec(text); match; match = NAME_END.exec(text)) {
      const site = siteAt(text, match);
      if (!site) continue;
      for (const range of valuesAt(text, site)) {
        const value = text.slice(range.start, range.end);
        const isSecret = isSecretValue(value, site);
        if (isSecret) spans.push({ ...range, kind: kindOf(site) });
        // A short harmless value may be the next name. A long one is passed, to stay linear.
        if (isSecret || value.length > LOOKBACK) NAME_END.lastIndex = range.end;
      }
    }
    return spans;
  },
};

function siteAt(text: string, match: RegExpExecArray): Site | undefined {
  const end = match.index + match[1]!.length;
  let start = match.index;
  while (start > 0 && end - start < LOOKBACK && NAME_CHARACTER.test(text[start - 1]!)) start--;
  start -= KEY_QUALIFIER.exec(text.slice(Math.max(0, start - 9), start))?.[0].length ?? 0;

  const written = text.slice(start, end);
  // Outside a connection string, this is the working directory.
  const name =
    text[start - 1] === ';' && /^pwd=[^/]/i.test(text.slice(start, end + 2)) ? 'password' : written;
  const operator = match[2];
  if (operator === undefined && !/^--?(?!no-)[a-z]/i.test(name)) return undefined;
  if (classifyName(name) === 'ordinary') return undefined;
  const before = text.slice(Math.max(0, start - LOOKBACK), start);
  return { name, words: wordsOf(name), before, operator, valueStart: match.index + match[0].length };
}

function valuesAt(text: string, site: Site): Range[] {
  const { words, before, operator, valueStart } = site;
  const opening = before.at(-1);
  // As in -H "Cookie: a=b" or 'PASSWORD=two words', but not "password": "x".
  const enclosingQuote = operator && isQuote(opening) && !operator.includes(opening) ? opening : undefined;

  const endsEnclosure = text[valueStart] === enclosingQuote;
  const quoted = endsEnclosure ? [] : quotedValues(text, valueStart);
  if (quoted.length > 0) return quoted.map(({ start, end }) => ({ start: afterScheme(text, start), end }));

  const start = afterScheme(text, valueStart);
  NOT_A_VALUE.lastIndex = start;
  if (endsEnclosure || NOT_A_VALUE.test(text)) return [];
  // A word can run far past the closing quote, and would then be read again for each name in it.
  const first = word(enclosingQuote ? text.slice(0, start + 2 * LOOKBACK) : text, start);
  const firstWord = text.slice(first.start, first.end);
  if (start === valueStart && firstWord.length <= LOOKBACK && isRemark(firstWord, site)) return [];
  if (enclosingQuote) return [untilQuote(text, start, enclosingQuote)];

  const takesLine =
    operator?.includes(':') &&
    (/cookies?$/.test(words) ||
      AUTH_WITH_PARAMETERS.test(firstWord) ||
      (PASSWORD_WORDS.test(words) && /(?:^|\n)[ \t]*$/.test(before)));
  return [takesLine ? restOfLine(text, start) : first];
}

function afterScheme(text: string, start: number): number {
  AUTH_SCHEME.lastIndex = start;
  return AUTH_SCHEME.test(text) ? AUTH_SCHEME.lastIndex : start;
}

/** Whether an unquoted word goes on with a sentence, a command or code, and so is no value. */
function isRemark(first: string, { words, before, operator }: Site): boolean {
  if (first === '' || isPlaceholder(first)) return true;
  if (operator === undefined) return isStatusWord(first) || /^(?:--[a-z]|-[A-Za-z]$)/.test(first);
  if (!operator.includes(':')) return operator.endsWith(' ') && CODE_EXPRESSION.test(first);
  if (operator === ':' && PSEUDO_CLASS_OR_LINE.test(first)) return true;
  if (TYPE_NAME.test(first)) return true;
  const isInSentence =
    ERROR_CODE.test(words) ||
    before.endsWith('/') ||
    (/[A-Za-z] $/.test(before) && !PASSWORD_WORDS.test(words));
  return isStatusWord(first) || (isInSentence && PROSE_WORD.test(first));
}

function isSecretValue(value: string, { name, words, before, operator }: Site): boolean {
  if (isPlaceholder(value) || isStatusWord(value)) return false;
  if (/unexpected $/i.test(before) && !looksGenerated(value)) return false;
  if (/\b(?:max|per|first) token$/.test(words) && /^[\d.]+$/.test(value)) return false;
  // A function has a signature too.
  if (words.endsWith('signature') && operator?.includes(':') && !SIGNATURE.test(value)) return false;
  if (classifyName(name) === 'secret') return true;
  const isFlagOrVariable = name.startsWith('-') || (operator === '=' && /^[A-Z\d]+_[A-Z\d_]+$/.test(name));
  return isFlagOrVariable || looksGenerated(value) || isBase64Login(value);
}

function kindOf({ words }: Site): MarkerKind {
  if (/cookies?$/.test(words)) return 'cookie';
  if (words.endsWith('authorization')) return 'credential';
  return words.endsWith('token') ? 'token' : 'secret';
}
