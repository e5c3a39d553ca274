import { expect, test } from 'vitest';
import { seededRandom } from '../../scripts/bench/random.ts';
import { Hints } from '../../src/redact/secrets/hints.ts';
import { QuoteFinder } from '../../src/redact/quotes/finder.ts';
import { RULES } from '../../src/redact/secrets/scan.ts';
import { ValueMatcher } from '../../src/redact/secrets/value-matcher.ts';
import { WindowSet } from '../../src/redact/quotes/old.ts';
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

test('a quote finder that is told its texts beforehand finds the same quotes', () => {
  let found = 0;
  for (let round = 0; round < 300; round++) {
    const prompts = Array.from({ length: 20 }, () => textOf('abc \n"', upTo(120)));
    const texts = prompts.slice(0, 5).map((prompt) => `error: ${prompt.slice(upTo(30) - 1, upTo(130))}!`);
    const [told, untold] = [new QuoteFinder(prompts, texts), new QuoteFinder(prompts)];
    for (const text of texts) {
      expect(told.find(text)).toEqual(untold.find(text));
      found += told.find(text).length;
    }
  }
  expect(found).toBeGreaterThan(300);
});

test('a window set covers exactly what a plain search for each window finds', () => {
  let found = 0;
  for (let round = 0; round < 300; round++) {
    const [held, text] = [textOf('ab\u0161', upTo(400)), textOf('ab\u0161', upTo(60))];
    const windows = new WindowSet(6);
    windows.add(held);
    const covered = Array.from(text, () => false);
    const expected = covered.slice();
    for (const { start, end } of windows.find(text)) covered.fill(true, start, end);
    for (let start = 0; start + 6 <= text.length; start++)
      if (held.includes(text.slice(start, start + 6))) expected.fill(true, start, start + 6);
    expect(covered).toEqual(expected);
    found += Number(expected.includes(true));
  }
  expect(found).toBeGreaterThan(100);
});
