/* V8 ends the process when its heap is full, and nothing can catch that. So we refuse before it is. */
import { getHeapStatistics } from 'node:v8';
import { InputError } from '../common/error.ts';
import { formatCount } from '../common/units.ts';
import { LIMITS } from './limits.ts';

const MEBIBYTE = 1024 * 1024;
/** Counted in V8's limit, but nothing that we keep stays there. */
const YOUNG_GENERATION = 48 * MEBIBYTE;
const HEAP_BYTES = Math.max(getHeapStatistics().heap_size_limit - YOUNG_GENERATION, 16 * MEBIBYTE);
/** Building the runs takes up to 2.5 times what was read, and writing them as much again as was built. */
const SHARE_FOR_READING = 0.35;
const SHARE_FOR_PARSING = 0.8;
/** A collection is slow, so the next waits until the heap has grown by this share. */
const SHARE_BETWEEN_COLLECTIONS = 0.05;

/** A record is held in pieces, joined and parsed, at up to two bytes a character each time. */
export const MOST_CHARACTERS = Math.min(LIMITS.recordCharacters, Math.floor(HEAP_BYTES / 8));

const SIZE = Math.round(HEAP_BYTES / MEBIBYTE);
const REASON = `there are more steps or text than fit in Node's memory limit of ${formatCount(SIZE)} MiB; name fewer or smaller files, or set NODE_OPTIONS=--max-old-space-size=${SIZE * 2}`;

let lastLiveBytes = 0;
let collectGarbage: (() => void) | undefined;

/** Garbage is no reason to refuse, so the guard needs a collector. The library leaves its host's heap to the host. */
export function guardHeapWith(collector: () => void): void {
  collectGarbage = collector;
}

/** The fault of no one file, so it ends a command that would pass over a bad one. */
export class HeapLimitError extends InputError {
  readonly reason = REASON;

  constructor() {
    super(`Cannot make the report: ${REASON}.`);
  }
}

/** Throws unless a report can be made of what was read or built so far. */
export function requireRoomForReport(): void {
  if (!collectGarbage) return;
  const most = HEAP_BYTES * SHARE_FOR_READING;
  if (usedBytes() <= Math.max(most, lastLiveBytes + HEAP_BYTES * SHARE_BETWEEN_COLLECTIONS)) return;
  const live = liveBytes();
  if (live > most) throw new HeapLimitError();
  lastLiveBytes = live;
}

/** Throws unless this much more fits for a moment. */
export function requireRoomToParse(bytes: number): void {
  if (!collectGarbage) return;
  const most = HEAP_BYTES * SHARE_FOR_PARSING - bytes;
  if (usedBytes() > most && liveBytes() > most) throw new HeapLimitError();
}

function usedBytes(): number {
  return getHeapStatistics().used_heap_size;
}

function liveBytes(): number {
  collectGarbage?.();
  return usedBytes();
}
