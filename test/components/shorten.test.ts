import { expect, test } from 'vitest';
import { keepEnd, keepStart } from '../../src/components/shorten.ts';

test.each([
  ['abcd', 'abcd', 'abcd'],
  ['abcde', 'abc…', '…cde'],
  ['😀😀😀', '😀…', '…😀'],
])('%s is shortened to four characters with no emoji cut in two', (text, start, end) => {
  expect([keepStart(text, 4), keepEnd(text, 4)]).toEqual([start, end]);
});
