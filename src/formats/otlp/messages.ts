/* Messages come as text, as lists in each convention's own shape, or as the JSON text of either. */
import { isObject, parseJson } from '../../input/json.ts';
import type { ContentKind } from '../../model/evidence.ts';

const ANSWER = /^(?:assistant|model|ai)$/;
const TEXT_FIELD = /(?:^|[._])(?:content|text|input|prompt|query|question|instruction|output)$/;
const NOT_SAID = /reasoning|thinking|tool|function/;

export function looksLikeJson(text: string): boolean {
  return /^\s*(?:\{\s*["}]|\[\s*["{[\]])/.test(text);
}

/** An attribute cannot nest, so it holds a structure as JSON text. */
export function parsed(value: unknown): unknown {
  const isJson = typeof value === 'string' && (looksLikeJson(value) || value.startsWith('"'));
  return (isJson ? parseJson(value) : undefined) ?? value;
}

/**
 * Each text in `value`, in order, with whose it is. Only a message's own words are a `prompt` or an `answer`; its
 * ids, thoughts and the traffic of tools are `input`.
 */
export function* textsIn(value: unknown, kind: ContentKind): Generator<[ContentKind, string]> {
  const pending: [ContentKind, unknown][] = [[kind, value]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [whose, item] = [next[0], parsed(next[1])];
    if (typeof item === 'string') yield [whose, item];
    else if (Array.isArray(item)) for (const part of item.toReversed()) pending.push([whose, part]);
    else if (isObject(item)) {
      const author = authorOf(item.role ?? item.type, item.thought === true ? 'input' : whose);
      for (const [field, part] of Object.entries(item).reverse()) {
        const isSaid = !NOT_SAID.test(field) && (typeof part === 'object' || TEXT_FIELD.test(field));
        pending.push([isSaid ? author : 'input', part]);
      }
    }
  }
}

function authorOf(tag: unknown, outer: ContentKind): ContentKind {
  if (typeof tag !== 'string' || (outer !== 'prompt' && outer !== 'answer')) return outer;
  if (NOT_SAID.test(tag)) return 'input';
  return ANSWER.test(tag) ? 'answer' : outer;
}
