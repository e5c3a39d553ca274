import { formatCount, plural } from '../../common/units.ts';
import type { RunTest } from '../../model/report.ts';
import type { Score, Trial } from '../../model/trial.ts';

const NAMES_TOLD = 5;

/** "Fixed 0 of 2 target tests, and broke 3" */
export function describeGrade(test: RunTest | undefined, { scores }: Trial): string {
  if (!test)
    return scores
      ? `The harness gave ${describeScores(scores)}, and no verdict of pass or fail`
      : 'No grade was found for this run, so it is neither a pass nor a fail';
  const { checks, status } = test;
  if (checks?.targets) {
    const { fixed, total } = checks.targets;
    const broken = checks.failed - (total - fixed);
    const targets = `${formatCount(fixed)} of ${plural(total, 'target test')}`;
    if (status === 'passed') return `Graded as passed: fixed ${targets}`;
    return `Fixed ${targets}${broken > 0 ? `, and broke ${formatCount(broken)}` : ''}`;
  }
  if (status === 'failed' && checks?.failed)
    return `${formatCount(checks.failed)} of ${plural(checks.total, 'check')} did not pass`;
  if (status === 'passed' && checks?.total)
    return `Graded as passed: ${formatCount(checks.total - checks.failed)} of ${plural(checks.total, 'check')} held`;
  return `Graded as ${status}${scores ? `, with ${describeScores(scores)}` : ''}`;
}

/** The first few by name, and how many more failed. */
export function failedChecksOf(test: RunTest | undefined): { names: string[]; more: number } {
  if (test?.status !== 'failed' || !test.checks?.names.length) return { names: [], more: 0 };
  const names = test.checks.names.slice(0, NAMES_TOLD);
  return { names, more: test.checks.failed - names.length };
}

/** Each name as `write` gives it, and a last line that counts the rest. */
export function failedCheckLines(test: RunTest | undefined, write: (name: string) => string): string[] {
  const { names, more } = failedChecksOf(test);
  return [...names.map(write), ...(more > 0 ? [`and ${plural(more, 'more check')}`] : [])];
}

/** "gpt-5 · attempt 2" */
export function describeAttempt(trial: Trial | undefined): string | undefined {
  const parts = [trial?.variant ?? trial?.job, trial?.attempt && `attempt ${trial.attempt}`];
  return parts.filter(Boolean).join(' · ') || undefined;
}

/** "reward 0.5" */
export function describeScores(scores: readonly Score[]): string {
  const words = ({ name = 'score', value }: Score): string =>
    typeof value === 'number' ? `${name} ${Number(value.toFixed(3))}` : `${name} = ${value}`;
  return scores.map(words).join(', ');
}
