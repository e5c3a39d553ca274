import type { Address } from '../address.ts';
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

export function viewAt(model: RunModel, { view }: Address): View {
  const views = viewsFor(model);
  return views.find(({ name }) => name === view) ?? views[0]!;
}

/** The change of address under which a search or a filter shows. */
export function toNarrowing(model: RunModel, address: Address): Address {
  return viewAt(model, address).narrows ? {} : { view: TREE.name };
}
