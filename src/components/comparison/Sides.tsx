import type { JSX } from 'preact';
import { sum } from '../../common/collections.ts';
import { describeSkipped, hasChanged } from '../../output/wording/comparison.ts';
import type { ComparedRow, ComparedValue, SkippedRows } from '../../model/comparison.ts';
import { formatCount, formatTime, plural } from '../../common/units.ts';
import type { Look } from '../../output/wording/report.ts';
import { Status } from '../Status.tsx';
import type { Pair } from './pairs.ts';
import { Gap, StepRows } from './StepRows.tsx';
import { ValueRows } from './ValueRows.tsx';

const ROWS_BEFORE_DIVERGENCE = 2;
const ROWS_REPLACED = 6;

interface Props {
  pair: Pair;
  /** The id of the first divergence. */
  anchor: string;
  rowsShown: number;
  names?: [good: string, bad: string];
}

/** A run beside its counterpart. What comes long before the first divergence is folded, so that it is in view. */
export function Sides({ pair, anchor, rowsShown, names = ['Good', 'Bad'] }: Props): JSX.Element {
  const { good, divergence, provenance, changes, rows, files = [] } = pair.comparison;
  const first = divergence?.row;
  const start = startOf(rows, first);
  const end = start + rowsShown;
  return (
    <table class="sides" id={first === undefined ? anchor : undefined}>
      <thead>
        <tr>
          <td />
          <Heading side={names[0]} look={good!.problem ? 'problem' : good!.outcome} start={good!.start} />
          <Heading
            side={names[1]}
            look={pair.comparison.problem ? 'problem' : pair.outcome}
            start={pair.start}
          />
        </tr>
      </thead>
      <RunValues of={files.map((file) => ({ ...file, label: `Edits: ${file.label}` }))} />
      <Earlier rows={rows.slice(0, start)} rowsShown={rowsShown} />
      {rows.slice(start, end).map((row, index) => (
        <StepRows row={row} anchor={start + index === first ? anchor : undefined} />
      ))}
      <LeftOut rows={rows.slice(end)} />
      <RunValues of={[...changes, ...provenance.filter(hasChanged)]} />
    </table>
  );
}

/** A little before the divergence, and before the missing steps that it came in place of. */
function startOf(rows: readonly ComparedRow[], first = 0): number {
  let start = first;
  while (first - start < ROWS_REPLACED && rows[start - 1]?.type === 'missing') start--;
  // A fold of one row would save nothing.
  return start > ROWS_BEFORE_DIVERGENCE + 1 ? start - ROWS_BEFORE_DIVERGENCE : 0;
}

function Heading({ side, look, start }: { side: string; look: Look; start?: number }): JSX.Element {
  return (
    <th scope="col">
      <b>{side}</b> <Status of={look} /> {start !== undefined && formatTime(start)}
    </th>
  );
}

function Earlier({
  rows,
  rowsShown,
}: {
  rows: readonly ComparedRow[];
  rowsShown: number;
}): JSX.Element | null {
  if (rows.length === 0) return null;
  const { count, differing } = tallyOf(rows);
  if (!differing) return <LeftOut rows={rows} />;
  return (
    <tbody class="row-gap">
      <tr>
        <td colSpan={3} class="earlier">
          <details>
            <summary>{`${plural(count, 'earlier step')}, ${formatCount(differing)} with a difference`}</summary>
            <table class="sides">
              <colgroup>
                <col class="labels" />
                <col span={2} />
              </colgroup>
              <LeftOut rows={rows.slice(0, -rowsShown)} />
              {rows.slice(-rowsShown).map((row) => (
                <StepRows row={row} />
              ))}
            </table>
          </details>
        </td>
      </tr>
    </tbody>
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
  return rows.length > 0 ? <Gap>{describeSkipped(tallyOf(rows))}</Gap> : null;
}

function tallyOf(rows: readonly ComparedRow[]): SkippedRows {
  const count = sum(rows.map((row) => (row.type === 'skipped' ? row.count : 1)));
  const differing = sum(
    rows.map((row) => (row.type === 'skipped' ? (row.differing ?? 0) : Number(row.type !== 'same'))),
  );
  return { type: 'skipped', depth: 0, count, differing };
}
