import type { ComponentChildren, JSX } from 'preact';
import { describeDivergence, TREND_WORDS } from '../../output/wording/comparison.ts';
import type { Run } from '../../model/report.ts';
import { Text } from '../Text.tsx';
import { Circumstances } from './Circumstances.tsx';
import { TREND_LOOKS } from './Trend.tsx';

interface Props {
  run: Run;
  /** Follows the first divergence. */
  links?: ComponentChildren;
}

/** A run's trend and its first divergence from the baseline. */
export function ChangeCallout({ run: { comparison }, links }: Props): JSX.Element | null {
  if (!comparison) return null;
  const { status, divergence, good } = comparison;
  return (
    <div class={`callout is-${TREND_LOOKS[status]}`}>
      <p>
        <b>{TREND_WORDS[status]}.</b> {divergence && 'First divergence: '}
        <Text of={describeDivergence(comparison)} />. {divergence && links}
      </p>
      {good && <Circumstances of={comparison} />}
    </div>
  );
}
