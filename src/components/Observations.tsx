import type { JSX } from 'preact';
import type { Observation } from '../model/report.ts';
import { Sentence } from './Sentence.tsx';

interface Props {
  of: readonly Observation[] | undefined;
  /** Given where a click can lead to the step. */
  onSelect?: (stepId: string) => void;
}

/** Where the time and tokens went. */
export function isTrivia({ code }: Pick<Observation, 'code'>): boolean {
  return code === 'time' || code === 'tokens';
}

export function Observations({ of, onSelect }: Props): JSX.Element | null {
  if (!of?.length) return null;
  return (
    <ul class="observations" aria-label="Worth noticing">
      {of.map(({ code, finding, stepId }) => (
        <li class={isTrivia({ code }) ? 'is-running' : 'is-flagged'}>
          {onSelect && stepId ? (
            <button class="inline-link" onClick={() => onSelect(stepId)}>
              <Sentence of={finding} />
            </button>
          ) : (
            <Sentence of={finding} />
          )}
        </li>
      ))}
    </ul>
  );
}
