/* `debug disable` leaves the events as they are, and a mark beside them that the next writer turns into an event. */
import { closeSync, existsSync, openSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FILES } from './workspace.ts';

/** An earlier mark keeps its time. Without events there is nothing to have a gap in. */
export function markDisabled(folder: string): void {
  if (existsSync(join(folder, FILES.events))) closeSync(openSync(join(folder, FILES.disabled), 'a'));
}

export function disabledAt(folder: string): string | undefined {
  return statSync(join(folder, FILES.disabled), { throwIfNoEntry: false })?.mtime.toISOString();
}

export function clearDisabled(folder: string): void {
  rmSync(join(folder, FILES.disabled), { force: true });
}
