import {
  describeTrend,
  isIdentical,
  isPartlyCompared,
  TREND_WORDS,
} from '../../output/wording/comparison.ts';
import type { Comparison } from '../../model/comparison.ts';
import { leadingRun } from '../../report/outcome.ts';
import { needsAttention, shownOutcomeOf } from '../../report/shown-outcome.ts';
import type { ReportData, Run } from '../../model/report.ts';
import { plural } from '../../common/units.ts';
import type { Look } from '../../output/wording/report.ts';
import { differs, type Pair } from './pairs.ts';
import { lookOfTrend } from './Trend.tsx';

export interface DiffVerdict {
  words: string;
  look: Look;
  headline: string;
  /** The run that the headline is about. */
  run?: Run;
}

/** Green only when every run of the bad side is OK and neither side has damage. */
export function diffVerdictOf(report: ReportData, pairs: readonly Pair[]): DiffVerdict {
  const verdict = leadingNews(report, pairs);
  const isClean =
    report.runs.every((run) => shownOutcomeOf(run) === 'ok') && report.complete && report.baseline?.complete;
  return verdict.look === 'ok' && !isClean ? { ...verdict, look: 'flagged' } : verdict;
}

function leadingNews(report: ReportData, pairs: readonly Pair[]): DiffVerdict {
  const changed = pairs.find(differs);
  const alone = leadingRun(report.runs.filter((run) => needsAttention(run) && !run.comparison?.good));
  const fixed = report.baseline?.fixed?.length ?? 0;
  if (alone && !(changed && needsAttention(changed))) {
    const headline = `"${alone.title}" ${alone.outcome === 'ok' ? 'has a problem' : 'did not end OK'}, and has no counterpart to compare with.`;
    return { words: TREND_WORDS.unpaired, look: shownOutcomeOf(alone), headline, run: alone };
  }
  if (changed)
    return {
      ...ofTrend(changed.comparison),
      headline: `${changed.comparison.divergence!.finding}.`,
      run: changed,
    };
  if (fixed > 0)
    return {
      ...ofTrend({ status: 'fixed' }),
      headline: `${plural(fixed, 'failed test')} passed this time, with no trace to compare.`,
    };
  if (pairs.length === 0)
    return {
      words: 'Nothing compared',
      look: 'unknown',
      headline: 'No run has a counterpart on the other side.',
    };

  const same = `No difference in ${plural(pairs.length, 'pair')} of runs`;
  const run = pairs.length === 1 ? pairs[0] : undefined;
  if (pairs.some(isPartlyCompared))
    return {
      words: 'Partly compared',
      look: 'flagged',
      headline: `The same outcome in ${plural(pairs.length, 'pair')} of runs.`,
      run,
    };
  return isIdentical(report)
    ? { words: 'No difference', look: 'ok', headline: `${same}.`, run }
    : {
        words: 'Partly compared',
        look: 'flagged',
        headline: `${same}, but some runs have no counterpart.`,
        run,
      };
}

function ofTrend(trend: Pick<Comparison, 'status' | 'problem'>): Pick<DiffVerdict, 'words' | 'look'> {
  return { words: describeTrend(trend), look: lookOfTrend(trend) };
}
