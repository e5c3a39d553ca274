import type { JSX } from 'preact';
import { sum } from '../../common/collections.ts';
import { describeSkipped, hasChanged } from '../../output/wording/comparison.ts';
import type { ComparedRow, ComparedValue, RunSummary } from '../../model/comparison.ts';
import { formatTime } from '../../common/units.ts';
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
  const { good, divergence, provenance, changes, rows } = pair.comparison;
  const first = divergence?.row;
  const start = Math.max(0, Math.min((first ?? 0) - ROWS_BEFORE_DIVERGENCE, rows.length - rowsShown));
  const end = start + rowsShown;
  return (
    <table class="sides" id={first === undefined ? anchor : undefined}>
      <thead>
        <tr>
          <td />
          <Heading side="Good" run={good!} />
          <Heading side="Bad" run={pair} />
        </tr>
      </thead>
      <RunValues of={[...provenance.filter(hasChanged), ...changes]} />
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

function RunValues({ of }: { of: readonly ComparedValue[] }): JSX.Element | null {
  if (of.length === 0) return null;
  return (
    <tbody class="row-changed">
      <ValueRows of={of} />
    </tbody>
  );
}

function LeftOut({ rows }: { rows: readonly ComparedRow[] }): JSX.Element | null {
  if (rows.length === 0) return null;
  const count = sum(rows.map((row) => (row.type === 'skipped' ? row.count : 1)));
  const differing = sum(
    rows.map((row) => (row.type === 'skipped' ? (row.differing ?? 0) : Number(row.type !== 'same'))),
  );
  return <Gap>{describeSkipped({ type: 'skipped', depth: 0, count, differing })}</Gap>;
}
