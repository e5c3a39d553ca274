import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { isGzip } from './gzip.ts';

/** This much of each end of what was read is compared, to tell an append from a rewrite. */
const EDGE_BYTES = 4096;
const CHUNK_BYTES = 256 * 1024;

/** Reads a file that grows, each byte once. */
export class Tail {
  readonly #decoder = new StringDecoder('utf8');
  #offset = 0;
  #isPacked = false;
  #seen?: Pick<Stats, 'ino' | 'size' | 'mtimeMs'>;
  #edges = digest(Buffer.alloc(0), Buffer.alloc(0));

  constructor(private readonly path: string) {}

  /**
   * `take` gets the new text, and returns false to stop. Once a file is `replaced`, it needs a new `Tail`. One that
   * is `packed` is left to the caller to read whole, and any change replaces it.
   */
  read(take: (text: string) => boolean): 'same' | 'grown' | 'replaced' | 'packed' {
    // A pipe that has taken the file's place must not block.
    const descriptor = openSync(this.path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const { ino, size, mtimeMs } = fstatSync(descriptor);
      const seen = this.#seen;
      this.#seen = { ino, size, mtimeMs };
      if (this.#isPacked)
        return ino === seen?.ino && size === seen.size && mtimeMs === seen.mtimeMs ? 'same' : 'replaced';
      this.#isPacked = this.#offset < 2 && isGzip(bytesAt(descriptor, 0, 2));
      if (this.#isPacked) return this.#offset === 0 ? 'packed' : 'replaced';

      const edge = Math.min(this.#offset, EDGE_BYTES);
      let first = bytesAt(descriptor, 0, edge);
      let last = bytesAt(descriptor, this.#offset - edge, edge);
      if (seen && this.#offset > 0) {
        const isRewritten = size === seen.size && mtimeMs !== seen.mtimeMs;
        if (ino !== seen.ino || isRewritten || digest(first, last) !== this.#edges) return 'replaced';
      }
      if (size === (seen?.size ?? 0)) return 'same';

      while (this.#offset < size) {
        const bytes = bytesAt(descriptor, this.#offset, Math.min(size - this.#offset, CHUNK_BYTES));
        this.#offset += bytes.length;
        if (first.length < EDGE_BYTES) first = Buffer.concat([first, bytes]).subarray(0, EDGE_BYTES);
        last = Buffer.concat([last, bytes.subarray(-EDGE_BYTES)]).subarray(-EDGE_BYTES);
        this.#edges = digest(first, last);
        if (bytes.length === 0 || !take(this.#decoder.write(bytes))) break;
      }
      return 'grown';
    } finally {
      closeSync(descriptor);
    }
  }

  get modifiedAt(): number {
    return this.#seen?.mtimeMs ?? 0;
  }
}

function bytesAt(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return length === 0 ? buffer : buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
}

function digest(first: Buffer, last: Buffer): string {
  return createHash('sha256').update(first).update(last).digest('base64');
}
