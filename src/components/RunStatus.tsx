import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Run } from '../model/report.ts';
import { shownOutcomeOf } from '../report/shown-outcome.ts';
import { Status } from './Status.tsx';
import { UnderWay } from './under-way.ts';

export function RunStatus({ of }: { of: Run }): JSX.Element {
  const shownAs = shownOutcomeOf(of);
  return useContext(UnderWay).has(of) && shownAs !== 'problem' ? (
    <span class="status is-running">Under way</span>
  ) : (
    <Status of={shownAs} />
  );
}
