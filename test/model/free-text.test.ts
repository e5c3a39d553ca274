import { expect, test } from 'vitest';
import { freeTextOf } from '../../src/report/free-text.ts';

test("lists a test's assertion and what a comparison took from the baseline", () => {
  const row = {
    type: 'changed',
    good: { message: 'no seat for Acme' },
    changes: [{ label: 'Command', good: 'deploy --to acme', bad: 'deploy' }],
  };
  const run = {
    evidence: [],
    stops: [],
    transitions: [],
    steps: [],
    test: { message: 'expected 3 to be 4' },
    comparison: { provenance: [], changes: [], rows: [{ type: 'skipped', count: 3 }, row] },
  };
  expect(freeTextOf({ runs: [run] })).toEqual([
    { title: 'Messages', texts: ['expected 3 to be 4', 'no seat for Acme'] },
    { title: 'Values from the baseline', texts: ['deploy --to acme'] },
  ]);
});

test('lists the files that steps read or changed', () => {
  const run = {
    evidence: [],
    stops: [],
    transitions: [],
    steps: [{ files: ['acme/plan.md'], evidence: [] }],
  };
  expect(freeTextOf({ runs: [run] })).toEqual([{ title: 'Paths and addresses', texts: ['acme/plan.md'] }]);
});
