import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { GrowingMatcher } from '../../src/redact/secrets/growing-matcher.ts';

function hexId(number: number, length: number): string {
  return createHash('sha256').update(String(number)).digest('hex').slice(0, length);
}

test.each([[[6]], [[5, 24]], [[9, 15, 16, 64]]])(
  'finds each of thousands of values of %j characters, at every offset',
  (lengths) => {
    const matcher = new GrowingMatcher();
    const values = Array.from({ length: 3000 }, (_, index) => hexId(index, lengths[index % lengths.length]!));
    matcher.values.push(...new Set(values));

    const missed = values.filter((value, index) => {
      const start = index % 41;
      const matches = matcher.find('-'.repeat(start) + value + '-'.repeat(index % 3));
      return !matches.some((match) => match.start === start && match.end === start + value.length);
    });
    expect(missed).toEqual([]);
    expect(matcher.find('nothing that is known, however long the text may grow')).toEqual([]);
  },
);

test('a long value wins over a short one that ends with it', () => {
  const matcher = new GrowingMatcher();
  const long = Array.from({ length: 2000 }, (_, index) => `conversation-${hexId(index, 12)}`);
  matcher.values.push(...long);
  expect(matcher.find(hexId(7, 12))).toEqual([]);
  matcher.values.push(hexId(7, 12));
  expect(matcher.find(`${long[7]} ${hexId(7, 12)}`)).toEqual([
    { start: 0, end: 25 },
    { start: 26, end: 38 },
  ]);
});
