import type { ComponentChildren, JSX } from 'preact';
import { describeDivergence, describeResults, describeTrendOfRun } from '../../output/wording/comparison.ts';
import type { Run } from '../../model/report.ts';
import { Text } from '../Text.tsx';
import { Circumstances } from './Circumstances.tsx';
import { lookOfTrend } from './Trend.tsx';

interface Props {
  run: Run;
  /** Follows the first divergence. */
  links?: ComponentChildren;
}

/** A run's trend and its first divergence from the baseline. */
export function ChangeCallout({ run, links }: Props): JSX.Element | null {
  const { comparison } = run;
  if (!comparison) return null;
  const { divergence, good } = comparison;
  return (
    <div class={`callout is-${lookOfTrend(comparison)}`}>
      <p>
        <b>{describeTrendOfRun(run, comparison)}.</b> <Text of={describeResults(comparison).join(' ')} />{' '}
        {divergence && 'First divergence: '}
        <Text of={describeDivergence(comparison)} />. {divergence && links}
      </p>
      {good && <Circumstances of={comparison} />}
    </div>
  );
}
