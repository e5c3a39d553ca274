import { createContext, type FunctionComponent } from 'preact';
import type { Selection } from '../../selection.ts';

/** Given by `withGraph`, so that a page whose runs have no graph is spared the layout library. */
export const GraphView = createContext<FunctionComponent<{ selection: Selection }>>(() => null);
