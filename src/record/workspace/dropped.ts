/* The count of events that could not be written is the length of a file with no content, which a full disk still has room for. */
import { closeSync, openSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { FILES } from './workspace.ts';

export function countDropped(folder: string): number {
  const mark = statSync(join(folder, FILES.dropped), { throwIfNoEntry: false });
  return mark ? Math.max(1, mark.size) : 0;
}

export function markDropped(folder: string): void {
  const path = join(folder, FILES.dropped);
  const count = countDropped(folder) + 1;
  closeSync(openSync(path, 'a'));
  if (count > 1) truncateSync(path, count);
}

export function clearDropped(folder: string): void {
  rmSync(join(folder, FILES.dropped), { force: true });
}
