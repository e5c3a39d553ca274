/* promptfoo writes one eval both as results and as JUnit, where a suite is "[provider] prompt 1". */
import type { DraftRun } from '../../model/draft.ts';
import type { TestResult } from './test-result.ts';

const COLUMN = /^\[(.+)\] (prompt \d+)$/;
const NUMBER = /^test \d+(?:: |$)/;

export function isOfEval({ suite = '', name }: TestResult): boolean {
  return COLUMN.test(suite) && NUMBER.test(name);
}

/** Leaves out the tests that a run already tells more of. */
export function withoutTrials(tests: readonly TestResult[], runs: readonly DraftRun[]): TestResult[] {
  const keyOf = (variant = '', task: string): string => `${variant}\n${task.replace(NUMBER, '')}`;
  const tried = new Set(runs.flatMap(({ trial }) => (trial ? keyOf(trial.variant, trial.task) : [])));
  return tests.filter((test) => {
    const [, provider, prompt] = COLUMN.exec(test.suite ?? '') ?? [];
    const variants = isOfEval(test) ? [provider, `${provider}, ${prompt}`] : [];
    return !variants.some((variant) => tried.has(keyOf(variant, test.name)));
  });
}
