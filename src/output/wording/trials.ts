import { formatCount, listWords, plural } from '../../common/units.ts';
import type { Checks, Score, Trial } from '../../model/trial.ts';

const NAMES_TOLD = 3;

/** "Fixed 0 of 2 target tests, and broke 3" */
export function describeFailedGrade(checks: Checks | undefined, { scores }: Trial): string {
  if (checks?.targets) {
    const { fixed, total } = checks.targets;
    const broken = checks.failed - (total - fixed);
    return `Fixed ${formatCount(fixed)} of ${plural(total, 'target test')}${broken > 0 ? `, and broke ${formatCount(broken)}` : ''}`;
  }
  if (checks?.failed) return `Failed ${formatCount(checks.failed)} of ${plural(checks.total, 'check')}`;
  return scores ? `Graded as failed, with ${describeScores(scores)}` : 'Graded as failed';
}

export function listFailedChecks({ names, failed }: Checks): string | undefined {
  const others = failed - Math.min(names.length, NAMES_TOLD);
  return names.length === 0
    ? undefined
    : listWords([...names.slice(0, NAMES_TOLD), ...(others > 0 ? [`${formatCount(others)} more`] : [])]);
}

/** "reward 0.5" */
export function describeScores(scores: readonly Score[]): string {
  const words = ({ name = 'score', value }: Score): string =>
    `${name} ${typeof value === 'number' ? Number(value.toFixed(3)) : value}`;
  return scores.map(words).join(', ');
}
