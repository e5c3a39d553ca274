import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Selection } from '../selection.ts';
import { listKeys, useShortcuts } from '../shared/shortcuts.ts';
import { useRedraw } from '../shared/use-redraw.ts';
import { VirtualList } from '../shared/VirtualList.tsx';
import type { Viewport } from '../timeline/viewport.ts';
import type { RowFolds } from './folds.ts';
import { retriesOf } from './retries.ts';
import { rowsOf, type Row, type RowFilter, type StepRowData } from './rows.ts';
import { GapRow, StepRow } from './StepRow.tsx';

const ROW_HEIGHT = 28;
const ROW_WITH_MESSAGE_HEIGHT = 46;

interface Props {
  selection: Selection;
  folds: RowFolds;
  filter?: RowFilter;
  /** In a replay, the position at which the steps are shown. */
  frame?: number;
  /** The part of the time axis in sight; without it no bars are drawn. */
  viewport?: Viewport;
  isHit?: (index: number) => boolean;
}

export function StepRows({ selection, folds, filter, frame, viewport, isHit }: Props): JSX.Element {
  const { model, step: selected, revealCount } = selection;
  const redraw = useRedraw();
  // By id, because steps that arrive above the selection change its index.
  const selectedId = model.steps[selected]?.id;
  folds.moveTo(model);
  useMemo(() => folds.reveal(selected), [folds, selectedId, revealCount]);
  // Each search and each replay position has folds of its own.
  const place = useMemo(() => ({}), [folds, selectedId, revealCount]);
  // The selection changes the rows only by choosing which attempt stands for a group of retries.
  const attempt = model.tree.pathTo(selected).findLast((index) => retriesOf(model).has(index));
  const rows = useMemo(() => rowsOf(model, folds, selected, filter), [model, folds.key, attempt, filter]);
  const steps = useMemo(() => rows.filter((row) => 'index' in row), [rows]);

  // The selected step's row, or the folded row that holds it.
  const position = steps.findLastIndex((row) => model.contains(row.index, selected));
  const current = steps[position];
  const toggle = (row: StepRowData): void => redraw(folds.set(row.index, !row.isOpen));
  const toggleRetries = (row?: StepRowData): void =>
    redraw(row?.retries && folds.toggleGroup(row.retries.members));
  const move = listKeys(position, steps.length, (next) => selection.selectStep(steps[next]!.index, 'rows'));
  const parent = model.tree.parents[current?.index ?? -1] ?? -1;
  const keys = {
    ...move,
    Enter: () => current && selection.selectStep(current.index),
    // In a replay these two keys step it instead.
    ...(frame === undefined && {
      ArrowRight: () => (current?.isOpen === false ? toggle(current) : current?.isOpen && move.ArrowDown!()),
      ArrowLeft: () =>
        current?.isOpen ? toggle(current) : parent >= 0 && selection.selectStep(parent, 'rows'),
    }),
  };
  useShortcuts({ x: () => toggleRetries(current), j: move.ArrowDown!, k: move.ArrowUp! });
  // A replay keeps room for a message that is still to come, so that no row moves when it arrives.
  const heightOf = (row: Row): number =>
    'gap' in row || model.steps[row.index]!.message ? ROW_WITH_MESSAGE_HEIGHT : ROW_HEIGHT;
  const keyOf = (row: Row): string => ('gap' in row ? row.gap : model.steps[row.index]!.id);

  if (rows.length === 0)
    return <p class="empty">{isHit ? 'No step of this run matches.' : 'No step was recorded here.'}</p>;
  return (
    <VirtualList
      name="step-rows"
      role="tree"
      label="Steps"
      items={rows}
      heightOf={heightOf}
      keyOf={keyOf}
      active={current ? rows.indexOf(current) : -1}
      revealOn={place}
      alwaysCentre={frame !== undefined}
      keys={keys}
    >
      {(row, slot) =>
        'gap' in row ? (
          <GapRow key={slot.id} {...row} slot={slot} />
        ) : (
          <StepRow
            key={keyOf(row)}
            {...{ model, row, slot, frame, viewport }}
            isSelected={row.index === selected}
            isContext={isHit?.(row.index) === false}
            onSelect={() => selection.selectStep(row.index)}
            onToggle={() => toggle(row)}
            onToggleRetries={() => toggleRetries(row)}
          />
        )
      }
    </VirtualList>
  );
}
