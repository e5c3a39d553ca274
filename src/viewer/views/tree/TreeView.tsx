import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { Highlighted } from '../../../components/Text.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { useShortcuts } from '../../shared/shortcuts.ts';
import { useRedraw } from '../../shared/use-redraw.ts';
import { Timeline } from '../../timeline/Timeline.tsx';
import { RowFolds } from '../../rows/folds.ts';
import { withAncestors } from '../../rows/rows.ts';
import { StepRows } from '../../rows/StepRows.tsx';
import type { ViewProps } from '../view.ts';

/** The reader's folds outlive a change of view or run. */
const foldsByRun = new Map<string, RowFolds>();

export function TreeView({ selection, hits }: ViewProps): JSX.Element {
  const { model } = selection;
  const redraw = useRedraw();
  const search = useMemo(
    () => hits && { filter: withAncestors(model, hits), hits: new Set(hits) },
    [model, hits],
  );
  const searchFolds = useMemo(() => new RowFolds(model, 'all'), [useContext(Highlighted)]);
  const { id } = model.run;
  if (!foldsByRun.has(id)) foldsByRun.set(id, new RowFolds(model, 'path'));
  const folds = search ? searchFolds : foldsByRun.get(id)!;
  const expand = (): void => redraw(folds.setAll(true));
  const collapse = (): void => redraw(folds.setAll(false));
  useShortcuts({ e: expand, c: collapse });

  const controls = (
    <>
      <IconButton icon="expand" label="Expand all" onClick={expand} />
      <IconButton icon="collapse" label="Collapse all" onClick={collapse} />
    </>
  );
  return (
    <Timeline selection={selection} controls={controls}>
      {(viewport) => (
        <StepRows
          {...{ selection, folds, viewport }}
          filter={search?.filter}
          isHit={search && ((index) => search.hits.has(index))}
        />
      )}
    </Timeline>
  );
}
