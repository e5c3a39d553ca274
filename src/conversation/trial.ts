/* A run that is one attempt at an eval's task is named after that task, and the harness's verdict is its test. */
import type { DraftRun } from '../model/draft.ts';
import type { RunTest } from '../model/report.ts';
import type { Score } from '../model/trial.ts';
import type { About } from './types.ts';
import { wordOf } from './words.ts';

const CHECKS_NAMED = 20;

export function trialFieldsOf({ trial, grade = {} }: About): Partial<DraftRun> {
  if (!trial) return {};
  const { folder, ...named } = trial;
  const { passed, checks, targets } = grade;
  const key = trial.suite ? `${trial.suite} > ${trial.task}` : trial.task;
  const scores = (grade.scores ?? []).flatMap(({ name, value }): Score | [] => {
    const shown = typeof value === 'number' ? value : wordOf(String(value));
    return shown === undefined || typeof value === 'object' || value === undefined
      ? []
      : { name: wordOf(name), value: shown };
  });
  const test: RunTest = { key, name: trial.task, suite: trial.suite, status: passed ? 'passed' : 'failed' };
  if (checks)
    test.checks = {
      total: checks.total,
      failed: checks.failed.length,
      names: checks.failed.slice(0, CHECKS_NAMED),
      targets,
    };
  return {
    key,
    title: trial.task,
    isUnnamed: undefined,
    trial: scores.length > 0 ? { ...named, scores } : named,
    trialFolder: folder,
    test: passed === undefined ? undefined : test,
  };
}

/** The verdict overrules how the run ended: a run that timed out can still pass. */
export function withGradedOutcome(run: DraftRun): DraftRun {
  const { test, trial, outcome } = run;
  if (!trial || !test) return run;
  return {
    ...run,
    outcome: test.status === 'passed' ? 'ok' : 'failed',
    test: { ...test, trace: { outcome } },
  };
}
