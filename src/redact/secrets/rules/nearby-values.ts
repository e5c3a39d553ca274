/* Secrets that follow their name with no assignment: in an element, a pair, a sentence or the next line. */
import {
  classifyName,
  isHashOrUuid,
  isPlaceholder,
  isStatusWord,
  looksGenerated,
  NAME_ENDING,
  NAME_ENDINGS,
} from '../secret-names.ts';
import type { Range, Span } from '../../span.ts';
import { literalAfter } from './code-literals.ts';
import type { Rule } from './rule.ts';
import { quotedValues, word } from './value-range.ts';

const NAME_END = new RegExp(String.raw`(?:${NAME_ENDING})(?![\w-])`, 'gi');
const NAME = /(?<=((?:\b(?:api|access|secret) )?[\w-]{1,60}))/iy;
const ELEMENT_TEXT = />([^<\n]{1,200})(?=<\/)/y;
/** As in Kubernetes variables, HAR headers and .NET settings. */
const VALUE_FIELD = /["']?,?\s{1,40}["']?value["']? ?[:=] ?|["'],["']value["']:/iy;
const AFTER_LOOSE_GAP =
  /(?:[\s"'`,:=|\]]|&quot;|\b(?:is|was|provided|not valid|b(?='))\b){1,40}([A-Za-z\d][\w+/=-]{15,200})(?![\w+/=-]|\.\w)/y;
const UNBROKEN_RUN = /[A-Za-z\d]{12}[A-Za-z\d]*/g;

export const NEARBY_VALUES: Rule = {
  hint: NAME_ENDINGS,
  find(text) {
    const spans: Span[] = [];
    NAME_END.lastIndex = 0;
    while (NAME_END.test(text)) {
      const nameEnd = NAME_END.lastIndex;
      const name = matchAt(NAME, text, nameEnd)![1]!;
      const range = classifyName(name) === 'secret' ? valueAfter(text, nameEnd, name) : undefined;
      if (!range) continue;
      NAME_END.lastIndex = range.end;
      const value = text.slice(range.start, range.end);
      if (!isPlaceholder(value) && !isStatusWord(value))
        spans.push({ ...range, kind: /token$/i.test(name) ? 'token' : 'secret' });
    }
    return spans;
  },
};

function valueAfter(text: string, nameEnd: number, name: string): Range | undefined {
  if (text[nameEnd - name.length - 1] === '<' && matchAt(ELEMENT_TEXT, text, nameEnd))
    return { start: nameEnd + 1, end: ELEMENT_TEXT.lastIndex };
  if (/["',\n]/.test(text.charAt(nameEnd)) && matchAt(VALUE_FIELD, text, nameEnd))
    return quotedValues(text, VALUE_FIELD.lastIndex)[0] ?? word(text, VALUE_FIELD.lastIndex);
  const literal = literalAfter(text, nameEnd);
  if (literal) return literal;

  // So loose a tie needs a second sign, or it would take the next word of any sentence or list.
  const value = matchAt(AFTER_LOOSE_GAP, text, nameEnd)?.[1];
  if (!value || isHashOrUuid(value) || !value.match(UNBROKEN_RUN)?.some(looksGenerated)) return undefined;
  return { start: AFTER_LOOSE_GAP.lastIndex - value.length, end: AFTER_LOOSE_GAP.lastIndex };
}

function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}
