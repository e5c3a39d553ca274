import type { Fact } from '../model/evidence.ts';
import type { Words } from './types.ts';

const WORD = /^[\w.:/@+-]{1,80}$/;

/** A name that the model or a user chose can be any text, so only one word passes. */
export function wordOf(value: unknown): string | undefined {
  return typeof value === 'string' && WORD.test(value) ? value : undefined;
}

export function wordFacts(words: Words = {}, type?: Fact['type']): Fact[] {
  return Object.entries(words).flatMap(([label, given]): Fact | [] => {
    const value = wordOf(given);
    return value === undefined ? [] : { label, value, ...(type && { type }) };
  });
}
