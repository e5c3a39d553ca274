import { on } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Report } from '../../model/report.ts';
import { toBlocks } from '../../report/embedding.ts';
import { gzipToBase64 } from './gzip.ts';

const CHARACTERS_WORTH_A_THREAD = 1_000_000;
/** With more than this waiting for the second thread, the first compresses too. */
const MOST_CHARACTERS_WAITING = 4_000_000;

/**
 * Base64 of gzipped JSON. Compression is over a tenth of a large report's time, so a second thread shares it.
 * Which thread compresses a block changes none of its bytes.
 */
export async function compressedBlocks(report: Report): Promise<string[]> {
  const blocks: (string | Promise<string>)[] = [];
  let characters = 0;
  let thread: GzipThread | undefined;
  try {
    for (const block of toBlocks(report)) {
      const json = JSON.stringify(block);
      characters += json.length;
      if (characters > CHARACTERS_WORTH_A_THREAD) thread ??= new GzipThread();
      blocks.push(thread && (await thread.hasRoom()) ? thread.gzip(json) : gzipToBase64(json));
    }
    return await Promise.all(blocks);
  } finally {
    thread?.stop();
  }
}

class GzipThread {
  // Node's flags for the main script, such as --import or --input-type, are not meant for this one.
  readonly #worker = new Worker(new URL('./gzip-worker.js', import.meta.url), { execArgv: [] });
  readonly #answers = on(this.#worker, 'message');
  #characters = 0;

  async hasRoom(): Promise<boolean> {
    // Lets its answers in.
    await setImmediate();
    return this.#characters < MOST_CHARACTERS_WAITING;
  }

  gzip(json: string): Promise<string> {
    this.#characters += json.length;
    this.#worker.postMessage(json);
    const block = this.#answers.next().then(({ value: [text] }) => text as string);
    // This also keeps a failure from counting as unhandled until the caller awaits it.
    void Promise.allSettled([block]).then(() => (this.#characters -= json.length));
    return block;
  }

  stop(): void {
    void this.#worker.terminate();
  }
}
