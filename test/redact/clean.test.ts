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
const PERSIAN = '\u0645\u06cc\u200c\u0631\u0648\u0645';
const SINHALA = '\u0dc1\u0dca\u200d\u0dbb\u0dd3';

test.each(JOINED)('the emoji %s stays whole, and hides no secret', (emoji) => {
  const token = `ghp_${'a1B2'.repeat(4)}\u200d\ufe0f${'a1B2'.repeat(5)}`;
  expect(redactText(`${emoji}${token}`)).toBe(`${emoji}[redacted:token#1]`);
});

test('a text that was cut at a joiner is still clean', () => {
  for (let limit = 20; limit < 80; limit++) {
    const cut = cutMiddle([...JOINED, PERSIAN].join('').repeat(9), limit);
    expect(cleanText(cut)).toBe(cut);
  }
});

test.each([PERSIAN, SINHALA])('%s keeps its joiner, and is masked whole as a name', (word) => {
  expect(redactText(`${word} a\u200cb /home/${word}/x ${word}@example.com`)).toBe(
    `${word} ab /home/[redacted:user#1]/x [redacted:email#1]`,
  );
});

test('a joiner goes with the letter before it', () => {
  expect(redactText(PERSIAN, { redact: [PERSIAN.slice(0, 2)] })).toBe(
    `[redacted:custom#1]${PERSIAN.slice(3)}`,
  );
});
