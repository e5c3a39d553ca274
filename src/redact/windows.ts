const HASH_BASE = 0x01000193;

const hashes = new Int32Array(1024);

/** The rolling hash of each stretch of `length` characters, by where it starts. Valid until the next call. */
export function hashWindows(text: string, length: number): Int32Array {
  const count = Math.max(0, text.length - length + 1);
  const result = count <= hashes.length ? hashes.subarray(0, count) : new Int32Array(count);
  let outgoingWeight = 1;
  let hash = 0;
  for (let index = 0; index < length - 1 && count > 0; index++) {
    outgoingWeight = Math.imul(outgoingWeight, HASH_BASE);
    hash = (Math.imul(hash, HASH_BASE) + text.charCodeAt(index)) | 0;
  }
  for (let start = 0; start < count; start++) {
    result[start] = hash = (Math.imul(hash, HASH_BASE) + text.charCodeAt(start + length - 1)) | 0;
    hash = (hash - Math.imul(text.charCodeAt(start), outgoingWeight)) | 0;
  }
  return result;
}

/** A Bloom filter of the windows of some texts. It may claim a window that it lacks, but never denies one. */
export class WindowFilter {
  readonly #words: Int32Array;
  readonly #shift: number;

  /** It has a word of 32 bits for every two windows, up to 16 MB, and a window sets two bits in one word. */
  constructor(
    private readonly windowLength: number,
    expectedWindows: number,
  ) {
    const power = Math.min(22, Math.ceil(Math.log2(expectedWindows / 2 + 2)));
    this.#words = new Int32Array(2 ** power);
    this.#shift = 32 - power;
  }

  add(text: string): void {
    const windows = hashWindows(text, this.windowLength);
    for (let start = 0; start < windows.length; start++) {
      const mixed = mix(windows[start]!);
      this.#words[mixed >>> this.#shift]! |= bitsOf(mixed);
    }
  }

  mayHold(hash: number): boolean {
    const mixed = mix(hash);
    return (~this.#words[mixed >>> this.#shift]! & bitsOf(mixed)) === 0;
  }
}

export function mix(hash: number): number {
  const product = Math.imul(hash, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function bitsOf(mixed: number): number {
  return (1 << (mixed & 31)) | (1 << ((mixed >>> 5) & 31));
}
