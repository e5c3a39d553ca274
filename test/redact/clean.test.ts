import { expect, test } from 'vitest';
import { cleanText } from '../../src/redact/clean.ts';
import { cutMiddle } from '../../src/redact/cut.ts';
import { redactText } from '../../src/redact/redact.ts';

test('the quick test for clean text passes no character that cleaning would change', () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  // The NUL sends a text the long way.
  expect(characters.filter((one) => cleanText(one) !== cleanText(`${one}\0`))).toEqual([]);
});

const JOINED = ['\u{1f469}\u{1f3fd}\u200d\u{1f4bb}', '\u{1f3f3}\ufe0f\u200d\u{1f308}', '\u26a0\ufe0f'];

test.each(JOINED)('the emoji %s stays whole, and hides no secret', (emoji) => {
  const token = `ghp_${'a1B2'.repeat(4)}\u200d\ufe0f${'a1B2'.repeat(5)}`;
  expect(redactText(`${emoji}${token}`)).toBe(`${emoji}[redacted:token#1]`);
});

test('a text that was cut within an emoji is still clean', () => {
  for (let limit = 20; limit < 80; limit++) {
    const cut = cutMiddle(JOINED.join('').repeat(9), limit);
    expect(cleanText(cut)).toBe(cut);
  }
});
