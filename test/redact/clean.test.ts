import { expect, test } from 'vitest';
import { cleanText } from '../../src/redact/clean.ts';

test('the quick test for clean text passes no character that cleaning would change', () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  // The NUL sends a text the long way.
  expect(characters.filter((one) => cleanText(one) !== cleanText(`${one}\0`))).toEqual([]);
});
