import { isObject, parseJson } from '../../input/json.ts';
import { looksLikeJson } from './content.ts';

const TEXT_FIELD = /(?:^|\.)(?:content|text)$/;
const NOT_SAID = /reasoning|thinking|tool|function/;

/** The first line that the model said, from text, messages in any convention, or either as JSON text. */
export function firstLineOf(answer: unknown): string | undefined {
  const pending = [typeof answer === 'string' && looksLikeJson(answer) ? parseJson(answer) : answer];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === 'string' && next.trim() !== '') return /\S.*/.exec(next)?.[0];
    if (Array.isArray(next)) for (const item of next.toReversed()) pending.push(item);
    else if (
      isObject(next) &&
      next.thought !== true &&
      !(typeof next.type === 'string' && NOT_SAID.test(next.type))
    ) {
      for (const [field, item] of Object.entries(next).reverse())
        if (!NOT_SAID.test(field) && (typeof item === 'object' || TEXT_FIELD.test(field))) pending.push(item);
    }
  }
  return undefined;
}
