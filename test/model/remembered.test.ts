import { expect, test } from 'vitest';
import { remembered } from '../../src/common/remembered.ts';

test('only equal arguments in the same places share an answer', () => {
  const pair = remembered((first, second) => [first, second]);
  expect(pair('a', undefined)).toBe(pair('a'));
  expect(pair('a', 'b', 'ignored')).toBe(pair('a', 'b'));
  expect([pair(undefined, 'a'), pair('ab', ''), pair('1', 1), pair(1, '1')]).toEqual([
    [undefined, 'a'],
    ['ab', ''],
    ['1', 1],
    [1, '1'],
  ]);
});

test('answers are let go when arguments never repeat', () => {
  const boxed = remembered((value) => ({ value }));
  const first = boxed(0);
  for (let value = 1; value < 20_000; value++) boxed(value);
  expect(boxed(0)).not.toBe(first);
  expect(boxed(0)).toEqual(first);
});
