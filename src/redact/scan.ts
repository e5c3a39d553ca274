import { ENCODING_HINT, findInBase64, findInEscapes } from './encodings.ts';
import { blankMarks } from './marks.ts';
import { COMMAND_ARGUMENTS } from './rules/commands.ts';
import { ADDRESSES, USER_FLAGS } from './rules/logins.ts';
import { NAMED_VALUES } from './rules/named-values.ts';
import { PERSONAL_RULES } from './rules/personal.ts';
import { anyOf, type Rule } from './rules/rule.ts';
import { TOKEN_RULES } from './rules/tokens.ts';
import { URL_VALUES } from './rules/urls.ts';
import type { Span } from './span.ts';

/** The most specific first: where two find the same text, the earlier one names its kind. */
const RULES: readonly Rule[] = [
  ...TOKEN_RULES,
  ADDRESSES,
  USER_FLAGS,
  NAMED_VALUES,
  COMMAND_ARGUMENTS,
  ...PERSONAL_RULES,
  URL_VALUES,
];
const DECODING_DEPTH = 3;
/** Longer text nearly always meets some hint, and the hints are quicker one by one than joined. */
const LONGEST_WORTH_FILTERING = 200;

/** Most of a large trace's distinct strings. Longer than any card number, the only rule that such text could meet. */
const BARE_ID = /^(?:sha256:)?[\da-f-]{32,64}$/;
const HINTS = [ENCODING_HINT, ...RULES.map((rule) => rule.hint)];
const EXACT_HINT = new RegExp(anyOf(HINTS.filter((hint) => !hint.ignoreCase)));
const ANY_CASE_HINT = new RegExp(anyOf(HINTS.filter((hint) => hint.ignoreCase)), 'i');

/** False for most ids, hashes and measures, which then need no scan. */
function mayHoldSecret(text: string): boolean {
  if (text.length > LONGEST_WORTH_FILTERING) return true;
  return !BARE_ID.test(text) && (EXACT_HINT.test(text) || ANY_CASE_HINT.test(text));
}

/** What the rules find in cleaned text. The spans are unsorted, and may overlap each other and marks. */
export function findSecrets(text: string): Span[] {
  return mayHoldSecret(text) ? scan(blankMarks(text), DECODING_DEPTH) : [];
}

function scan(text: string, depth: number): Span[] {
  const spans = RULES.flatMap((rule) => (rule.hint.test(text) ? rule.find(text) : []));
  if (depth === 0 || !ENCODING_HINT.test(text)) return spans;
  const scanDecoded = (decoded: string): Span[] => scan(blankMarks(decoded), depth - 1);
  return spans.concat(findInEscapes(text, scanDecoded), findInBase64(text, scanDecoded));
}
