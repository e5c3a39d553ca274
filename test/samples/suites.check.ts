import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toMarkdown } from '../../src/output/markdown/index.ts';
import { reportOf } from '../support/reports.ts';

const sample = (path) => reportOf(join(process.env.SAMPLES, path));

test('tau-bench has six tasks, three of them flaky', async () => {
  const { suite } = await sample('evals/tau/tau-bench');
  expect(suite.variants).toMatchObject([{ runs: 24, passed: 3 }]);
  expect(suite.tasks.map(({ flaky }) => flaky)).toEqual([false, true, true, false, false, true]);
});

test("promptfoo's providers are variants, and their errors are no failures", async () => {
  expect((await sample('recorded/promptfoo-json/provider-error')).suite.variants).toMatchObject([
    { runs: 5, passed: 5 },
    { runs: 5, failed: 0, errors: 5 },
  ]);
});

test("SWE-agent's cost limit goes with failure", async () => {
  expect(toMarkdown(await sample('evals/swe-agent/graded-147.tar.gz'))).toContain(
    'Cost limit: 23% of failures, 8% of passes',
  );
});
