import type { Report, Run } from '../../model/report.ts';
import { firstResponseOf } from './attempts.ts';
import { gridOf } from './grid.ts';
import { tellingPair, worstRowsFirst } from './index.ts';

/** Of runs as JSON. They shrink to a fifth or less in the page. */
const MOST_CHARACTERS = 5_000_000;

export interface Abridged {
  report: Report;
  /** The ids of the runs that keep their steps. */
  whole: string[];
}

/**
 * What the index of a large suite holds: every run's result, and the steps only of the pairs most worth seeing side by
 * side. Undefined if all of it fits.
 */
export function abridged(report: Report): Abridged | undefined {
  if (leadingThatFit(report.runs).length === report.runs.length) return undefined;
  const pairs = worstRowsFirst(gridOf(report).rows).flatMap((row) => {
    const pair = tellingPair(row);
    return pair?.[0].result === 'passed' ? pair.map(({ run }) => run!) : [];
  });
  const whole = new Set(leadingThatFit(pairs));
  const runs = report.runs.map((run) => ({
    ...(whole.has(run) ? run : withoutSteps(run)),
    comparison: undefined,
  }));
  return { report: { ...report, runs, instructions: undefined }, whole: Array.from(whole, ({ id }) => id) };
}

function leadingThatFit(runs: readonly Run[]): Run[] {
  let room = MOST_CHARACTERS;
  return runs.filter((run) => room > 0 && (room -= JSON.stringify(run).length) > 0);
}

/** But for the one that tells its variant. */
function withoutSteps(run: Run): Run {
  const response = run.trial ? undefined : firstResponseOf(run);
  const steps = response ? [{ ...response, parentId: undefined, evidence: [] }] : [];
  return { ...run, steps, evidence: [], transitions: [], stops: [], decisions: [], changes: undefined };
}
