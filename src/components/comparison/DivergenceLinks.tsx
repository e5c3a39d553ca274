import type { JSX } from 'preact';
import type { Run } from '../../model/report.ts';
import { ViewerLink } from '../ViewerLink.tsx';
import { LEADING_DIVERGENCE } from './Pairs.tsx';

export function DivergenceLinks({ run, hasTable }: { run: Run; hasTable: boolean }): JSX.Element {
  const step = run.comparison?.divergence?.stepId;
  return (
    <>
      {step !== undefined && <ViewerLink to={{ run: run.id, step, view: 'tree' }}>Go to the step</ViewerLink>}{' '}
      {hasTable && <a href={`#${LEADING_DIVERGENCE}`}>See it side by side</a>}
    </>
  );
}
