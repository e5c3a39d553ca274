import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from 'node:fs';
import { crc32 } from 'node:zlib';
import { OPENING_BYTES } from './packing/index.ts';

const CHUNK_BYTES = 256 * 1024;
/** To tell an append from a rewrite, all that was read is compared. In a longer file that waits for a pause. */
const BYTES_COMPARED_AT_ONCE = 16_000_000;
/** What it takes to tell the encoding. */
const FEWEST_BYTES = 2;

/** Reads a file that grows, and hands on each byte once. */
export class Tail {
  /** The file changed, and what was read before has not been compared since. */
  isInDoubt = false;
  #offset = 0;
  #checksum = 0;
  #isWhole = false;
  #seen?: Stats;

  /** `needsWhole` tells from its opening that a file cannot be read in pieces. */
  constructor(
    private readonly path: string,
    private readonly needsWhole: (opening: Buffer) => boolean,
  ) {}

  /**
   * `take` gets the new bytes, and returns false to stop. Once a file is `replaced`, it needs a new `Tail`. A
   * `whole` one is left to the caller, and any change replaces it.
   */
  read(take: (bytes: Buffer) => boolean, isPaused: boolean): 'same' | 'grown' | 'replaced' | 'whole' {
    // A pipe that has taken the file's place must not block.
    const descriptor = openSync(this.path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const seen = this.#seen;
      const { ino, size, mtimeMs, ctimeMs } = (this.#seen = fstatSync(descriptor));
      const isChanged =
        ino !== seen?.ino || size !== seen.size || mtimeMs !== seen.mtimeMs || ctimeMs !== seen.ctimeMs;
      if (this.#isWhole) return isChanged ? 'replaced' : 'same';
      if (this.#offset < OPENING_BYTES && size > 0) {
        this.#isWhole = this.needsWhole(bytesAt(descriptor, 0, OPENING_BYTES));
        if (this.#isWhole) return this.#offset === 0 ? 'whole' : 'replaced';
      }

      this.isInDoubt ||= isChanged && this.#offset > 0;
      const mayBeAppend = ino === seen?.ino && size > seen.size;
      const canWait = this.#offset > BYTES_COMPARED_AT_ONCE && (isChanged ? mayBeAppend : !isPaused);
      if (this.isInDoubt && !canWait) {
        let checksum = 0;
        for (const bytes of between(descriptor, 0, this.#offset)) checksum = crc32(bytes, checksum);
        if (checksum !== this.#checksum) return 'replaced';
        this.isInDoubt = false;
      }
      if (size === (seen?.size ?? 0) || size < FEWEST_BYTES) return 'same';

      for (const bytes of between(descriptor, this.#offset, size)) {
        this.#offset += bytes.length;
        this.#checksum = crc32(bytes, this.#checksum);
        if (!take(bytes)) break;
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

function* between(descriptor: number, start: number, end: number): Generator<Buffer> {
  for (let at = start; at < end;) {
    const bytes = bytesAt(descriptor, at, Math.min(end - at, CHUNK_BYTES));
    if (bytes.length === 0) return;
    at += bytes.length;
    yield bytes;
  }
}

function bytesAt(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
}
