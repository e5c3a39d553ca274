import type { RunModel } from '../run-model.ts';
import { REPLAY } from './replay/index.ts';
import { TREE } from './tree/index.ts';
import type { View } from './view.ts';

/** In the order of their tabs and digit keys. A run opens in the first that suits it. */
const VIEWS: readonly View[] = [REPLAY, TREE];

export function viewsFor(model: RunModel): View[] {
  return VIEWS.filter(({ suits }) => suits?.(model) ?? true);
}
