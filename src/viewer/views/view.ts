import type { FunctionComponent } from 'preact';
import type { RunModel } from '../run-model.ts';
import type { Selection } from '../selection.ts';
import type { Shortcut } from '../shared/key-lists.ts';

export interface ViewProps {
  selection: Selection;
  /** Under a search or a filter, the indexes of this run's matching steps. */
  hits?: readonly number[];
}

/** One way to look at a run. What it works out about the run is a `lazyModel`, so a view costs nothing until shown. */
export interface View {
  /** As the address has it, so links rely on it. */
  name: string;
  title: string;
  Component: FunctionComponent<ViewProps>;
  /** For the help. */
  shortcuts: Shortcut[];
  /** Absent from a view that suits every run. */
  suits?: (model: RunModel) => boolean;
  /** It shows the hits alone. From any other view, a search or a filter leads to the tree. */
  narrows?: true;
  /** It tells enough by itself: the inspector waits until a step is chosen, and no notes stand below. */
  standsAlone?: true;
}
