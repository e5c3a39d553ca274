import { expect, test } from 'vitest';
import { reportInBlocks } from '../../src/load/stored-page.ts';
import { toBlocks } from '../../src/model/embedding.ts';

const runOf = (length, index) => ({
  id: `run-${index}`,
  evidence: [{ type: 'error', title: `of run ${index}` }],
  steps: Array.from({ length }, (_, step) => ({
    id: `${index}-${step}`,
    evidence: step % 3 ? [] : [{ type: 'error', title: `of step ${step}` }],
  })),
});
const blocksOf = (report) => JSON.parse(JSON.stringify([...toBlocks(report)]));

test.each([
  ['no run', []],
  ['one long run', [12_345]],
  ['runs that end where a block does', [7999, 8000, 8001, 16_000, 0]],
  ['many short runs', Array.from({ length: 5000 }, (_, index) => index % 3)],
])('blocks give back a report with %s', (_, lengths) => {
  const report = { reportVersion: 1, runs: lengths.map(runOf) };
  const blocks = blocksOf(report);
  expect(blocks[0].runBlocks > 0).toBe(lengths.length > 0);
  expect(reportInBlocks(blocks)).toEqual(report);
});

test('a page that lacks a block of steps, or miscounts them, is corrupt', () => {
  const [first, ...rest] = blocksOf({ reportVersion: 1, runs: [runOf(17_000, 0)] });
  expect(() => reportInBlocks([first, ...rest.slice(1)])).toThrow('corrupt');
  for (const runBlocks of [0, 1, 3, 1e9, -1, 'two', {}])
    expect(() => reportInBlocks([{ ...first, runBlocks }, ...rest])).toThrow('corrupt');
});
