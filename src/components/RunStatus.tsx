import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Run } from '../model/report.ts';
import { standingOf } from '../report/standing.ts';
import { Status } from './Status.tsx';
import { UnderWay } from './under-way.ts';

export function RunStatus({ of }: { of: Run }): JSX.Element {
  const standing = standingOf(of);
  return useContext(UnderWay).has(of) && standing !== 'problem' ? (
    <span class="status is-running">Under way</span>
  ) : (
    <Status of={standing} />
  );
}
