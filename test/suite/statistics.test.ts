// The expected values are from Python: the roots of the score test by bisection, and exact fractions.
import { expect, test } from 'vitest';
import { chanceOfAllPassing, signTest, wilsonInterval } from '../../src/suite/summary/statistics.ts';
import { trendOf } from '../../src/suite/summary/trend.ts';

test.each([
  [3, 24, 0.043443341, 0.310038813],
  [49, 140, 0.275956535, 0.432055325],
  [1, 2, 0.094531206, 0.905468794],
  [999, 1000, 0.994357441, 0.999823454],
  [0, 5, 0, 0.434482465],
  [5, 5, 0.565517535, 1],
])("Wilson's interval for %i of %i", (hits, total, low, high) => {
  expect(wilsonInterval(hits, total)).toEqual([expect.closeTo(low, 8), expect.closeTo(high, 8)]);
});

test.each([
  [0, 0, 1],
  [2, 1, 1],
  [5, 0, 0.0625],
  [0, 6, 0.03125],
  [15, 5, 0.04138946533203125],
  [1100, 1000, 0.030720707864242296],
])('the sign test for %i won and %i lost', (won, lost, p) => {
  expect(signTest(won, lost)).toBeCloseTo(p, 12);
});

test.each([
  [3, 4, 2, 0.5],
  [18, 20, 5, 0.5526315789473685],
  [1, 4, 2, 0],
  [4, 4, 4, 1],
])('pass^k for %i of %i with k = %i', (passed, attempts, k, chance) => {
  expect(chanceOfAllPassing(passed, attempts, k)).toBeCloseTo(chance, 12);
});

const SCORES = { P: [1, 0], F: [0, 1], M: [1, 1], '-': [0, 0] };

test.each([
  ['F', undefined],
  ['M', { is: 'flaky' }],
  ['PPPF', { is: 'new-failure' }],
  ['PP-F', { is: 'new-failure' }],
  ['PPFFF', { is: 'still-failing', since: 2 }],
  ['PPFP', { is: 'fixed' }],
  ['PPFPP', undefined],
  ['PFPF', { is: 'flaky' }],
  ['PFPFFFF', { is: 'still-failing', since: 3 }],
  ['PFPFPPPP', undefined],
  ['PF-', undefined],
])('the nights %s', (nights, trend) => {
  const scores = [...nights].map((night) => ({ passed: SCORES[night][0], failed: SCORES[night][1] }));
  expect(trendOf(scores)).toEqual(trend);
});
