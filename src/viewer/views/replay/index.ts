import { isTold } from '../../story-model.ts';
import type { View } from '../view.ts';
import { ReplayView } from './ReplayView.tsx';

export const REPLAY: View = {
  name: 'replay',
  title: 'Replay',
  Component: ReplayView,
  shortcuts: [
    [['Space'], 'Play or pause'],
    [['←', '→'], 'Previous or next step'],
  ],
  suits: (model) => !isTold(model),
};
