import { expect, test } from 'vitest';
import { reportJsonPieces, toJson } from '../../src/output/json.ts';
import { reportWith, runOf, steps } from '../compare/build.ts';

test.each([0, 1, 3])('the pieces of a report of %i runs are its JSON', (count) => {
  const runs = Array.from({ length: count }, () => runOf(steps('##[error]é "runs":[]')));
  const report = reportWith(runs, { sources: [{ path: '"runs":[]', format: 'test', problems: [] }] });
  expect(reportJsonPieces(report).join('')).toBe(toJson(report));
});
