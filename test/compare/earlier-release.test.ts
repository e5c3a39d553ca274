import { expect, test } from 'vitest';
import { load } from '../../src/load/load.ts';
import { toDiffMarkdown } from '../../src/output/markdown/diff.ts';
import { compareReports } from '../../src/suite/compare/index.ts';
import { fixture } from '../support/files.ts';
import { comparisonOf, step } from './build.ts';

/** Made from the same three folders, before calls had actions and sessions had names. */
const BASELINE = fixture('reports', 'version-1-baseline.json');
const TRACES = ['claude-code', 'codex', 'otlp'].map((format) => fixture(format));

test('each run of a stored baseline pairs with the run of its trace, and none diverges', async () => {
  const [stored, today] = [(await load([BASELINE])).report, (await load(TRACES)).report];
  const report = compareReports(stored, today);
  const paired = report.runs.filter(({ comparison }) => comparison.good);

  expect(report.baseline.unpaired).toEqual([]);
  expect(paired.map(({ comparison }) => [comparison.good.id, comparison.divergence])).toEqual(
    paired.map(({ id }) => [id, undefined]),
  );
  expect(toDiffMarkdown(report)).toContain('only the outcomes were compared');
  expect(compareReports(today, stored).runs.flatMap(({ comparison }) => comparison.divergence ?? [])).toEqual(
    [],
  );
});

test('two stored reports are still compared step by step', async () => {
  const { report } = await load([BASELINE]);
  for (const { comparison } of compareReports(report, report).runs) expect(comparison.rows).not.toEqual([]);
});

test('a name that only one side masks is no other step', () => {
  const [shown, masked] = ['run the long way', 'run [redacted:prompt#1]'].map((name) => [
    step(`${name}!`, {
      message: `No phase: ${name}`,
      evidence: [
        {
          type: 'facts',
          title: 'Call',
          facts: [{ label: 'Arguments', value: name.replace(/\[.*/, '[withheld]') }],
        },
      ],
    }),
  ]);
  expect(comparisonOf(shown, masked).divergence).toBeUndefined();
  expect(comparisonOf(masked, shown).divergence).toBeUndefined();
  expect(comparisonOf([step('stop now!')], masked).divergence).toBeDefined();
});
