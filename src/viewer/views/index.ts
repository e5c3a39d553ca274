import type { RunModel } from '../run-model.ts';
import { CONTEXT } from './context/index.ts';
import { FILES } from './files/index.ts';
import { REPLAY } from './replay/index.ts';
import { STORY } from './story/index.ts';
import { TREE } from './tree/index.ts';
import type { View } from './view.ts';

/** In the order of their tabs and digit keys. A run opens in the first that suits it. */
const VIEWS: readonly View[] = [STORY, REPLAY, TREE, FILES, CONTEXT];

export function viewsFor(model: RunModel): View[] {
  return VIEWS.filter(({ suits }) => suits?.(model) ?? true);
}
