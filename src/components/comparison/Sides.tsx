import type { JSX } from 'preact';
import type { ComparedRow, RunSummary } from '../../model/comparison.ts';
import { formatTime, plural } from '../../model/units.ts';
import { Status } from '../Status.tsx';
import type { Pair } from './pairs.ts';
import { Gap, StepRows } from './StepRows.tsx';
import { ValueRows } from './ValueRows.tsx';

const ROWS_BEFORE_DIVERGENCE = 8;

interface Props {
  pair: Pair;
  /** The id of the first divergence. */
  anchor: string;
  rowsShown: number;
}

/** A run beside its counterpart. */
export function Sides({ pair, anchor, rowsShown }: Props): JSX.Element {
  const { good, divergence, changes, rows } = pair.comparison;
  const first = divergence?.row;
  const start = Math.max(0, Math.min((first ?? 0) - ROWS_BEFORE_DIVERGENCE, rows.length - rowsShown));
  const end = start + rowsShown;
  return (
    <table class="sides">
      <thead>
        <tr>
          <td />
          <Heading side="Good" run={good!} />
          <Heading side="Bad" run={pair} />
        </tr>
      </thead>
      <tbody id={first === undefined ? anchor : undefined} class="row-changed" hidden={changes.length === 0}>
        <ValueRows of={changes} />
      </tbody>
      <LeftOut rows={rows.slice(0, start)} />
      {rows.slice(start, end).map((row, index) => (
        <StepRows row={row} anchor={start + index === first ? anchor : undefined} />
      ))}
      <LeftOut rows={rows.slice(end)} />
    </table>
  );
}

function Heading({ side, run }: { side: string; run: Pick<RunSummary, 'outcome' | 'start'> }): JSX.Element {
  return (
    <th scope="col">
      <b>{side}</b> <Status of={run.outcome} /> {run.start !== undefined && formatTime(run.start)}
    </th>
  );
}

function LeftOut({ rows }: { rows: readonly ComparedRow[] }): JSX.Element | null {
  if (rows.length === 0) return null;
  const steps = rows.reduce((sum, row) => sum + (row.type === 'skipped' ? row.count : 1), 0);
  const differences = rows.filter(({ type }) => type !== 'skipped' && type !== 'same').length;
  return (
    <Gap>{`${plural(steps, 'step')} with ${plural(differences, 'difference')} not shown here; --format json has them.`}</Gap>
  );
}
