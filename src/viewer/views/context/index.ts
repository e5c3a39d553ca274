import { isTold, storyOf } from '../../story-model.ts';
import type { View } from '../view.ts';
import { ContextView } from './ContextView.tsx';

export const CONTEXT: View = {
  name: 'context',
  title: 'Context',
  Component: ContextView,
  shortcuts: [[['←', '→'], 'Previous or next response']],
  suits: (model) =>
    isTold(model) &&
    storyOf(model).moments.some(
      ({ step, leads = [], depth }) =>
        depth === 0 && [step, ...leads].some(({ type, usage }) => type === 'model' && usage?.inputTokens),
    ),
  standsAlone: true,
};
