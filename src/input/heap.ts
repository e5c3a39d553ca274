/* V8 ends the process when its heap is full, and nothing can catch that. So we refuse before it is. */
import { getHeapStatistics } from 'node:v8';
import { InputError } from '../model/error.ts';
import { formatCount } from '../model/units.ts';
import { LIMITS } from './limits.ts';

const MEBIBYTE = 1024 * 1024;
/** Counted in V8's limit, but nothing that we keep stays there. */
const YOUNG_GENERATION = 48 * MEBIBYTE;
const HEAP_BYTES = Math.max(getHeapStatistics().heap_size_limit - YOUNG_GENERATION, 16 * MEBIBYTE);
/** V8 collects at the latest halfway from what is live to the limit, so above this share half is live. */
const USABLE_SHARE = 0.75;

/** A record is held in pieces, joined and parsed, at up to two bytes a character each time. */
export const MOST_CHARACTERS = Math.min(LIMITS.recordCharacters, Math.floor(HEAP_BYTES / 8));

const SIZE = Math.round(HEAP_BYTES / MEBIBYTE);
const REASON = `there are more steps or text than fit in Node's memory limit of ${formatCount(SIZE)} MiB; name fewer or smaller files, or set NODE_OPTIONS=--max-old-space-size=${SIZE * 2}`;

/** The fault of no one file, so it ends a command that would pass over a bad one. */
export class HeapLimitError extends InputError {
  readonly reason = REASON;

  constructor() {
    super(`Cannot make the report: ${REASON}.`);
  }
}

/** Throws unless this much more fits. */
export function requireHeap(bytes: number): void {
  if (getHeapStatistics().used_heap_size + bytes > HEAP_BYTES * USABLE_SHARE) throw new HeapLimitError();
}
