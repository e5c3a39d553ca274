import type { JSX } from 'preact';
import type { Run } from '../../model/report.ts';
import { LEADING_DIVERGENCE } from './Pairs.tsx';

export function DivergenceLinks({ run }: { run: Run }): JSX.Element {
  const step = run.comparison?.divergence?.stepId;
  return (
    <>
      {step !== undefined && (
        <a class="viewer-link" href={`#${new URLSearchParams({ run: run.id, step, view: 'tree' })}`} hidden>
          Go to the step
        </a>
      )}{' '}
      <a href={`#${LEADING_DIVERGENCE}`}>See it side by side</a>
    </>
  );
}
