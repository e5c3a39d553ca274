import { expect, test } from 'vitest';
import { seededRandom } from '../../scripts/bench/random.ts';
import { Hints } from '../../src/redact/secrets/hints.ts';
import { RULES } from '../../src/redact/secrets/scan.ts';
import { ValueMatcher } from '../../src/redact/secrets/value-matcher.ts';
import { MASKED, SURVIVORS } from './examples.ts';

const random = seededRandom(1);
const upTo = (most: number): number => 1 + Math.floor(random() * most);
const textOf = (letters: string, length: number): string =>
  Array.from({ length }, () => letters[upTo(letters.length) - 1]).join('');

test('word hints are met exactly where a plain search finds them, whatever the case and the digits', () => {
  const fold = (text: string): string => text.toLowerCase().replace(/\d/g, '0');
  for (let round = 0; round < 300; round++) {
    const lists = Array.from({ length: 32 }, () => [textOf('aAb1-', upTo(5)), textOf('ab7', upTo(7))]);
    const text = textOf('aAbB29-é', upTo(40));
    const met = new Hints(lists).metBy(text);
    expect(lists.map((_, index) => (met & (1 << index)) !== 0)).toEqual(
      lists.map((words) => words.some((word) => fold(text).includes(fold(word)))),
    );
  }
});

test('a rule finds nothing in a text that does not meet its hint', () => {
  const hints = new Hints(RULES.map((rule) => rule.hint));
  const missed: string[] = [];
  for (const example of [...MASKED.map(([text]) => text), ...SURVIVORS])
    for (let round = 0; round < 100; round++) {
      const at = upTo(example.length) - 1;
      const edit = textOf('aZ07 -_.:/\\"\n', upTo(3) - 1);
      const text = example.slice(0, at) + edit + example.slice(at + upTo(3) - 1);
      const met = hints.metBy(text);
      if (RULES.some((rule, index) => !(met & (1 << index)) && rule.find(text).length > 0)) missed.push(text);
    }
  expect(missed).toEqual([]);
});

test('a known value is found at every offset, whatever its length', () => {
  for (let length = 1; length <= 40; length++) {
    const value = textOf('abcdefgh', length);
    const matcher = new ValueMatcher([value]);
    for (let start = 0; start <= 70; start++)
      for (const after of ['', ' and more'])
        expect(matcher.find('.'.repeat(start) + value + after.toUpperCase())).toEqual([
          { start, end: start + length },
        ]);
  }
});
