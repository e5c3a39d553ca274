import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { sum } from '../../common/collections.ts';
import { toBlocks } from '../../report/embedding.ts';
import type { Report } from '../../model/report.ts';
import { gzipToBase64 } from './gzip.ts';

const WORTH_A_THREAD = { steps: 10_000, characters: 1_000_000 };
/** With more than this waiting for the second thread, the first compresses too. */
const MOST_CHARACTERS_WAITING = 4_000_000;

/**
 * Base64 of gzipped JSON. The last blocks may still be on a second thread, so that the caller can get on with
 * the page. Which thread compresses a block changes none of its bytes.
 */
export async function startBlocks(report: Report): Promise<Promise<string>[]> {
  const blocks: Promise<string>[] = [];
  let characters = 0;
  const steps = sum(report.runs.map((run) => run.steps.length));
  let thread = steps > WORTH_A_THREAD.steps ? new GzipThread() : undefined;
  try {
    for (const block of toBlocks(report)) {
      const json = JSON.stringify(block);
      characters += json.length;
      if (characters > WORTH_A_THREAD.characters) thread ??= new GzipThread();
      blocks.push((await thread?.hasRoom()) ? thread!.gzip(json) : Promise.resolve(gzipToBase64(json)));
    }
  } finally {
    void Promise.allSettled(blocks).then(() => thread?.stop());
  }
  return blocks;
}

class GzipThread {
  // Node's flags for the main script, such as --import or --input-type, are not meant for this one.
  readonly #worker = new Worker(new URL('./gzip-worker.js', import.meta.url), { execArgv: [] });
  readonly #waiting: { json: string; resolve: (block: string) => void }[] = [];
  #characters = 0;

  constructor() {
    this.#worker.on('message', (block: string) => {
      const { json, resolve } = this.#waiting.shift()!;
      this.#characters -= json.length;
      resolve(block);
    });
    // A thread that fails costs only time.
    this.#worker.on('error', () => {
      for (const { json, resolve } of this.#waiting) resolve(gzipToBase64(json));
      this.#characters = Infinity;
    });
  }

  async hasRoom(): Promise<boolean> {
    // Lets its answers in.
    await setImmediate();
    return this.#characters < MOST_CHARACTERS_WAITING;
  }

  gzip(json: string): Promise<string> {
    this.#characters += json.length;
    this.#worker.postMessage(json);
    return new Promise((resolve) => this.#waiting.push({ json, resolve }));
  }

  stop(): void {
    void this.#worker.terminate();
  }
}
