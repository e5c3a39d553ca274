import { setFlagsFromString } from 'node:v8';
import { progress } from '../input/progress.ts';

const LARGE_INPUT_BYTES = 200_000_000;

/**
 * V8 lets its heap grow to several times what is live before it collects, which is quick and harmless until
 * the input is large. From then on, time is traded for memory.
 */
export function limitHeapGrowthOnLargeInput(): void {
  let total = 0;
  progress.on('read', function count(bytes) {
    if ((total += bytes) < LARGE_INPUT_BYTES) return;
    progress.off('read', count);
    setFlagsFromString('--heap-growing-percent=20');
  });
}
