import { ENCODING_HINTS, findInBase64, findInEscapes } from './encodings.ts';
import { Hints } from './hints.ts';
import { blankMarks } from '../marks.ts';
import { COMMAND_ARGUMENTS } from './rules/commands.ts';
import { ADDRESSES, USER_FLAGS } from './rules/logins.ts';
import { NAMED_VALUES } from './rules/named-values.ts';
import { NEARBY_VALUES } from './rules/nearby-values.ts';
import { PERSONAL_RULES } from './rules/personal.ts';
import { PLACED_VALUES } from './rules/placed-values.ts';
import type { Rule } from './rules/rule.ts';
import { TOKEN_RULES } from './rules/tokens.ts';
import { URL_VALUES } from './rules/urls.ts';
import type { Span } from '../span.ts';

/** The most specific first: where two find the same text, the earlier one names its kind. */
export const RULES: readonly Rule[] = [
  ...TOKEN_RULES,
  ADDRESSES,
  USER_FLAGS,
  NAMED_VALUES,
  COMMAND_ARGUMENTS,
  NEARBY_VALUES,
  PLACED_VALUES,
  ...PERSONAL_RULES,
  URL_VALUES,
];
const DECODING_DEPTH = 3;

/** Most of a large trace's distinct strings. Longer than any card number, the only rule that such text could meet. */
const BARE_ID = /^(?:sha256:)?[\da-f-]{32,64}$/;
const HINTS = new Hints([...RULES.map((rule) => rule.hint), ...ENCODING_HINTS]);

/** What the rules find in cleaned text. The spans are unsorted, and may overlap each other and marks. */
export function findSecrets(text: string): Span[] {
  return BARE_ID.test(text) ? [] : scan(text, DECODING_DEPTH);
}

function scan(marked: string, depth: number): Span[] {
  const met = HINTS.metBy(marked);
  if (met === 0) return [];
  const text = blankMarks(marked);
  let spans: Span[] = [];
  RULES.forEach((rule, index) => {
    if (met & (1 << index)) spans = spans.concat(rule.find(text));
  });
  const mayBeEncoded = met >>> RULES.length !== 0;
  if (depth === 0 || !mayBeEncoded) return spans;
  const scanDecoded = (decoded: string): Span[] => scan(decoded, depth - 1);
  return spans.concat(findInEscapes(text, scanDecoded), findInBase64(text, scanDecoded));
}
