import type { JSX } from 'preact';
import type { Decision } from '../model/report.ts';
import { plural } from '../common/units.ts';
import { describeDecision } from '../output/wording/report.ts';

const DECISIONS_SHOWN = 20;

export function Decisions({ of }: { of: readonly Decision[] }): JSX.Element | null {
  if (of.length === 0) return null;
  return (
    <ul class="decisions">
      {of.slice(0, DECISIONS_SHOWN).map((decision) => (
        <li>
          <span class={`status is-${decision.kind === 'approved' ? 'ok' : 'refused'}`}>Decision</span>{' '}
          {describeDecision(decision)}
        </li>
      ))}
      {of.length > DECISIONS_SHOWN && (
        <li class="absent">{plural(of.length - DECISIONS_SHOWN, 'more decision')}</li>
      )}
    </ul>
  );
}
