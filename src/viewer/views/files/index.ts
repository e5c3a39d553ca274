import { isTold } from '../../story-model.ts';
import type { View } from '../view.ts';
import { filesOf, FilesView } from './FilesView.tsx';

export const FILES: View = {
  name: 'files',
  title: 'Files',
  Component: FilesView,
  shortcuts: [],
  suits: (model) => isTold(model) && filesOf(model).length > 0,
  standsAlone: true,
};
