import type { JSX } from 'preact';
import type { Observation } from '../model/report.ts';
import { Text } from './Text.tsx';

interface Props {
  of: readonly Observation[] | undefined;
  /** Given where a click can lead to the step. */
  onSelect?: (stepId: string) => void;
}

export function Observations({ of, onSelect }: Props): JSX.Element | null {
  if (!of?.length) return null;
  return (
    <ul class="observations" aria-label="Worth noticing">
      {of.map(({ code, finding, stepId }) => (
        <li class={code === 'time' || code === 'tokens' ? 'is-running' : 'is-flagged'}>
          {onSelect ? (
            <button class="inline-link" onClick={() => onSelect(stepId)}>
              <Text of={finding} />
            </button>
          ) : (
            <Text of={finding} />
          )}
        </li>
      ))}
    </ul>
  );
}
