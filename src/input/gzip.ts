import { constants, createGunzip, gunzipSync } from 'node:zlib';
import { formatBytes } from '../common/units.ts';
import { readBytes } from './chunks.ts';
import { LIMITS } from './limits.ts';
import { LimitError, UnusableFileError } from './unusable.ts';

/** Unpacks to about 16 MB at the very most. */
const OPENING_BYTES = 16 * 1024;

export class DamagedGzipError extends UnusableFileError {
  constructor() {
    super('its gzip data is cut short or corrupt; get the file again');
  }
}

export function isGzip(opening: Buffer): boolean {
  return opening[0] === 0x1f && opening[1] === 0x8b;
}

/** The start of a file's text, whether it is packed or not. */
export function openingText(path: string): string {
  const [bytes = Buffer.alloc(0)] = readBytes(path);
  if (!isGzip(bytes)) return bytes.toString();
  return gunzipSync(bytes.subarray(0, OPENING_BYTES), { finishFlush: constants.Z_SYNC_FLUSH }).toString();
}

/** Hands on what it unpacks as it goes, so all that precedes a fault has arrived when the fault is thrown. */
export class Unpacker {
  readonly #stream = createGunzip({ chunkSize: 128 * 1024 });
  readonly #closed = new Promise((resolve) => this.#stream.on('close', resolve));
  #failure?: Error;
  #size = 0;

  constructor(take: (bytes: Buffer) => void) {
    this.#stream.on('error', () => (this.#failure ??= new DamagedGzipError()));
    this.#stream.on('data', (bytes: Buffer) => {
      try {
        if ((this.#size += bytes.length) > LIMITS.unpackedBytes) throw tooLarge();
        take(bytes);
      } catch (error) {
        this.#failure = error as Error;
        this.#stream.destroy();
      }
    });
  }

  async write(bytes: Buffer): Promise<void> {
    // After a fault, zlib closes the stream and never calls back.
    await new Promise<void>((resolve) => {
      this.#stream.once('close', resolve).write(Buffer.from(bytes), () => {
        this.#stream.off('close', resolve);
        resolve();
      });
    });
    if (this.#failure) throw this.#failure;
  }

  async end(): Promise<void> {
    this.#stream.end();
    await this.#closed;
    if (this.#failure) throw this.#failure;
  }
}

function tooLarge(): LimitError {
  return new LimitError(
    `it unpacks to more than the limit of ${formatBytes(LIMITS.unpackedBytes)}; unpack it, and name the result`,
  );
}
