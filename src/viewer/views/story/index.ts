import { isTold } from '../../story-model.ts';
import type { View } from '../view.ts';
import { StoryView } from './StoryView.tsx';

export const STORY: View = {
  name: 'story',
  title: 'Story',
  Component: StoryView,
  shortcuts: [
    [['↑', '↓', 'k', 'j'], 'Previous or next line'],
    [['Enter'], 'Inspect a line, and fold or unfold it'],
    [['e', 'c'], 'Unfold or fold all'],
    [['n'], 'Next finding'],
    [['Space'], 'Play or pause'],
    [['←', '→'], 'Step the replay'],
  ],
  suits: isTold,
  narrows: true,
  standsAlone: true,
};
