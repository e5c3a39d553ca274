import {
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';

const IMAGE_EXTENSIONS = new Map([
  [0x89, 'png'],
  [0xff, 'jpg'],
  [0x47, 'gif'],
  [0x52, 'webp'],
]);

/** The name of a trace or of one of its screenshots. It captures the trace's id. */
export const RECORDED_FILE = /^([\da-f]{16})(?:\.jsonl|-\d+\.(?:png|jpg|gif|webp))$/;

export function configuredDir(dir: unknown): string | undefined {
  return ((dir ?? process.env.RENDER_TRACE_DIR) as string | undefined) || undefined;
}

/** How every line of a trace begins, which is how pruning knows its own files. */
export function openingOf(traceId: string): string {
  return `{"traceVersion":1,"traceId":"${traceId}","recorder":"render-trace-report",`;
}

/** One trace's files. No other writer shares them, so none needs a lock. */
export class TraceFile {
  readonly path: string;
  readonly #dir: string;
  #parts = 0;
  #screenshots = 0;
  #isBroken = false;

  constructor(
    dir: string,
    private readonly traceId: string,
  ) {
    this.#dir = resolve(dir);
    this.path = join(this.#dir, `${traceId}.jsonl`);
    mkdirSync(this.#dir, { recursive: true, mode: 0o700 });
  }

  /** After a failed write nothing more is written, so that a trace with a hole never gets an end. */
  get isBroken(): boolean {
    return this.#isBroken;
  }

  /** Each line is a whole v1 record with the steps that are new, so a killed process loses nothing. */
  append(fields: object): void {
    const first = this.#parts === 0;
    const rest = JSON.stringify({ part: ++this.#parts, ...fields, capturedAt: new Date().toISOString() });
    const line = `${openingOf(this.traceId)}${rest.slice(1)}\n`;
    this.#isBroken = true;
    if (first) create(this.path, line);
    else appendToExisting(this.path, line);
    this.#isBroken = false;
  }

  replace(written: string, replacement: string): void {
    create(`${this.path}.new`, readFileSync(this.path, 'utf8').split(written).join(replacement));
    renameSync(`${this.path}.new`, this.path);
  }

  /** Returns the file's name. */
  saveScreenshot(given: unknown): string {
    const image = given as Uint8Array;
    const extension = IMAGE_EXTENSIONS.get(image[0] ?? 0);
    if (!extension) throw new TypeError('A screenshot must be a PNG, JPEG, GIF or WebP image.');
    const name = `${this.traceId}-${++this.#screenshots}.${extension}`;
    create(join(this.#dir, name), image);
    return name;
  }
}

/** A trace that was pruned while it ran must not come back without its start. */
function appendToExisting(path: string, line: string): void {
  const descriptor = openSync(path, constants.O_WRONLY | constants.O_APPEND);
  try {
    writeFileSync(descriptor, line);
  } finally {
    closeSync(descriptor);
  }
}

/** Never over another file. A full disk leaves no empty one behind. */
function create(path: string, data: string | Uint8Array): void {
  const descriptor = openSync(path, 'wx', 0o600);
  try {
    writeFileSync(descriptor, data);
  } catch (error) {
    unlinkSync(path);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
