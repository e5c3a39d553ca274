import { expect, test } from 'vitest';
import { reportInBlocks } from '../../src/load/stored-page.ts';
import { toBlocks } from '../../src/report/embedding.ts';

const runOf = (length, index) => ({
  id: `run-${index}`,
  evidence: [{ type: 'error', title: `of run ${index}` }],
  transitions: [],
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

const TRANSITIONS = [
  { to: { state: 'ready', revision: 'sha256:a' }, route: { id: 'r', command: 'run --at sha256:a' } },
  { from: { state: 'ready', revision: 'sha256:a' }, to: { state: 'ready', revision: '' }, route: {} },
  { from: { state: 'ready' }, to: { state: 'complete' } },
];
const GRAPHS = {
  reportVersion: 1,
  runs: [9000, 2].map((length, index) => ({ ...runOf(length, index), transitions: TRANSITIONS })),
};

test('the hashes of transitions lie in a block of their own, each once', () => {
  const blocks = blocksOf(GRAPHS);
  expect(blocks.filter((block) => JSON.stringify(block).includes('sha256'))).toEqual([blocks[2]]);
  expect(blocks[2].column.values).toEqual(['sha256:a', 'run --at sha256:a', '']);
  expect(reportInBlocks(blocks)).toStrictEqual({ ...GRAPHS, instructions: undefined });
});

test('a page whose hashes are missing, or are those of other transitions, is corrupt', () => {
  const blocks = blocksOf(GRAPHS);
  const hashesOf = (transitions) => blocksOf({ runs: [{ ...runOf(0, 0), transitions }] })[1];
  for (const others of [[], [hashesOf(TRANSITIONS)], [hashesOf(Array(6).fill(TRANSITIONS[0]))]])
    expect(() => reportInBlocks(blocks.toSpliced(2, 1, ...others))).toThrow('corrupt');
});
