import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { toBlocks } from '../../model/embedding.ts';
import type { Report } from '../../model/report.ts';
import { gzipToBase64 } from './gzip.ts';

const CHARACTERS_WORTH_A_THREAD = 1_000_000;
/** With more than this waiting for the second thread, the first compresses too. */
const LONGEST_QUEUE = 8;

/** Base64 of gzipped JSON. Which thread compresses a block changes none of its bytes. */
export async function blocksOf(report: Report): Promise<string[]> {
  const blocks: string[] = [];
  let characters = 0;
  let thread: GzipThread | undefined;
  try {
    for (const block of toBlocks(report)) {
      const json = JSON.stringify(block);
      characters += json.length;
      if (characters > CHARACTERS_WORTH_A_THREAD) thread ??= new GzipThread(blocks);
      if (thread && (await thread.hasRoom())) thread.append(json);
      else blocks.push(gzipToBase64(json));
    }
    await thread?.finish();
  } finally {
    thread?.stop();
  }
  return blocks;
}

class GzipThread {
  // Node's flags for the main script, such as --import or --input-type, are not meant for this one.
  readonly #worker = new Worker(new URL('./gzip-worker.js', import.meta.url), { execArgv: [] });
  /** The places in `blocks` that are still to be filled. */
  readonly #queue: number[] = [];
  #error: Error | undefined;

  constructor(private readonly blocks: string[]) {
    this.#worker.on('message', (block: string) => (blocks[this.#queue.shift()!] = block));
    this.#worker.on('error', (error) => (this.#error = error));
  }

  async hasRoom(): Promise<boolean> {
    // Lets its answers in.
    await setImmediate();
    return this.#queue.length < LONGEST_QUEUE;
  }

  append(json: string): void {
    this.#queue.push(this.blocks.push('') - 1);
    this.#worker.postMessage(json);
  }

  async finish(): Promise<void> {
    if (this.#error) throw this.#error;
    while (this.#queue.length > 0) await once(this.#worker, 'message');
  }

  stop(): void {
    void this.#worker.terminate();
  }
}
