import { EventEmitter } from 'node:events';
import type { InputFile } from './find-files.ts';

interface Events {
  found: [files: readonly InputFile[]];
  opened: [file: InputFile];
  read: [bytes: number];
  stage: [name: string];
}

/** How far the work has come. Only the command line listens. */
export const progress = new EventEmitter<Events>();
