import type { ComponentChildren, JSX } from 'preact';
import type { Run } from '../../model/report.ts';
import { Text } from '../Text.tsx';
import { Provenance } from './Provenance.tsx';
import { TRENDS } from './Trend.tsx';

interface Props {
  run: Run;
  /** Follows the first divergence. */
  links?: ComponentChildren;
}

/** A run's trend and its first divergence from the baseline. */
export function ChangeCallout({ run: { comparison }, links }: Props): JSX.Element | null {
  if (!comparison) return null;
  const { status, divergence, provenance } = comparison;
  return (
    <div class={`callout is-${TRENDS[status].look}`}>
      <p>
        <b>{TRENDS[status].words}.</b>{' '}
        {divergence ? (
          <>
            First divergence: <Text of={divergence.finding} /> {links}
          </>
        ) : status === 'unpaired' ? (
          'Nothing was compared.'
        ) : (
          'No difference from the baseline.'
        )}
      </p>
      {provenance.length > 0 && <Provenance of={provenance} />}
    </div>
  );
}
