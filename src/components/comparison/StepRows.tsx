import type { JSX } from 'preact';
import { describeSkipped } from '../../output/wording/comparison.ts';
import type { ComparedRow, ComparedStep, StepSummary } from '../../model/comparison.ts';
import { Status } from '../Status.tsx';
import { Marked, ValueRows } from './ValueRows.tsx';

const DEEPEST_INDENT = 4;
const ROW_WORDS: Record<ComparedStep['type'], string> = {
  same: 'Same',
  changed: 'Changed',
  missing: 'Missing',
  added: 'Added',
};

interface Props {
  row: ComparedRow;
  /** Given to the first divergence. */
  anchor?: string;
}

/** A step of both runs, and below it the values in which they differ. */
export function StepRows({ row, anchor }: Props): JSX.Element {
  const depth = `depth-${Math.min(row.depth, DEEPEST_INDENT)}`;
  if (row.type === 'skipped') return <Gap>{describeSkipped(row)}</Gap>;
  const { type, good, bad, changes = [] } = row;
  const hasMessage = type !== 'same' && (good?.message ?? bad?.message) !== undefined;
  const message = hasMessage ? [{ label: 'Message', good: good?.message, bad: bad?.message }] : [];
  return (
    <tbody id={anchor} class={`row-${type} ${depth}`}>
      <tr>
        <th scope="row">
          {type === 'same' ? ROW_WORDS.same : <span class={`status is-${type}`}>{ROW_WORDS[type]}</span>}{' '}
          {anchor && <b class="first">First divergence</b>}
        </th>
        <td class="good">
          <Side step={good} other={type === 'changed' ? bad : undefined} />
        </td>
        <td class="bad">
          <Side step={bad} other={type === 'changed' ? good : undefined} />
        </td>
      </tr>
      <ValueRows of={[...changes, ...message]} isLone={!good || !bad} />
    </tbody>
  );
}

export function Gap({ children }: { children: string }): JSX.Element {
  return (
    <tbody class="row-gap">
      <tr>
        <td colSpan={3}>{children}</td>
      </tr>
    </tbody>
  );
}

function Side({ step, other }: { step?: StepSummary; other?: StepSummary }): JSX.Element {
  if (!step) return <span class="absent">no such step</span>;
  return (
    <>
      {(step.status !== 'ok' || (other && other.status !== 'ok')) && <Status of={step.status} />}{' '}
      <span class="step-name">
        <Marked text={step.name} against={other?.name} />
      </span>{' '}
      {step.summary && (
        <span class="step-summary">
          <Marked text={step.summary} against={other?.summary} />
        </span>
      )}
    </>
  );
}
