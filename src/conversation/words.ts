import type { Fact } from '../model/evidence.ts';
import type { Words } from './types.ts';

const WORD = /^[\w.:/@+-]{1,80}$/;
export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A name that the model or a user chose can be any text, so only one word passes. */
export function wordOf(value: unknown): string | undefined {
  return typeof value === 'string' && WORD.test(value) ? value : undefined;
}

/** Some frameworks let a tool or an agent have a name of a few words. */
export function isShortName(name: string): boolean {
  return name.split(/[ _-]/).length <= 4 && wordOf(name.replaceAll(' ', '_')) !== undefined;
}

export function wordFacts(words: Words = {}, type?: Fact['type']): Fact[] {
  return Object.entries(words).flatMap(([label, given]): Fact | [] => {
    const value = wordOf(given);
    return value === undefined ? [] : { label, value, ...(type && { type }) };
  });
}
