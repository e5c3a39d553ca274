import type { View } from '../view.ts';
import { TreeView } from './TreeView.tsx';

export const TREE: View = {
  name: 'tree',
  title: 'Tree and timeline',
  Component: TreeView,
  shortcuts: [
    [['↑', '↓', 'k', 'j'], 'Previous or next row'],
    [['←', '→'], 'Fold or unfold a row'],
    [['x'], 'Show or group identical retries'],
    [['e', 'c'], 'Expand or collapse all'],
    [['+', '-', '0'], 'Zoom in, out, or to fit'],
    [['<', '>'], 'Pan the timeline'],
  ],
  narrows: true,
};
