import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Run } from '../model/report.ts';
import { Status } from './Status.tsx';
import { UnderWay } from './under-way.ts';

export function RunStatus({ of }: { of: Run }): JSX.Element {
  return useContext(UnderWay).has(of) ? (
    <span class="status is-running">Under way</span>
  ) : (
    <Status of={of.outcome} />
  );
}
