// Public logs of real models in eval harnesses. SAMPLES names their folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonOf } from '../support/command.ts';

const evals = (...names) => join(process.env.SAMPLES, 'evals', ...names);
const VERDICTS = { resolved: 'passed', unresolved: 'failed', 'reward 1.0': 'passed', 'reward 0.0': 'failed' };

test.each([
  ['swe-agent/graded-147.tar.gz', 147, 140, 49],
  ['tau/tau-bench', 24, 24, 3],
  ['tau/agentrx', 6, 6, 0],
  ['tau/tau2', 4, 4, 4],
  ['tau/tau2-gemini', 20, 20, 12],
  ['harbor', 19, 13, 7],
  ['inspect', 159, 143, 90],
  ['messages', 8, 0, 0],
  ['cli-streams', 2, 0, 0],
])('%s has %i runs, %i graded and %i passed', (path, ...counts) => {
  const { runs } = jsonOf(evals(path));
  const graded = runs.filter((run) => run.test);
  expect([runs.length, graded.length, graded.filter((run) => run.test.status === 'passed').length]).toEqual(
    counts,
  );
});

test.each(['swe-agent', 'mini-swe-agent', 'harbor'])('each labelled run of %s has its verdict', (harness) => {
  const labelled = JSON.parse(readFileSync(evals(harness, 'labels.json'), 'utf8')).runs;
  const { runs } = jsonOf(evals(harness));
  const verdictsOf = ({ file }) =>
    runs.filter((run) => run.sources.includes(file)).map((run) => run.test?.status);
  expect(labelled.map(verdictsOf)).toEqual(labelled.map(({ verdict }) => [VERDICTS[verdict]]));
});
