/* A window is a stretch of a text with a fixed length. Each is known by two rolling hashes. */
import { Fingerprints } from '../../common/fingerprints.ts';
import type { Range } from '../span.ts';

const HASH_BASE = 0x01000193;
const CHECK_BASE = 0x2f0b4c47;

/** Of the text that was last given to `hashWindows`: a hash and a check for each window, by where it starts. */
let hashes = new Int32Array(2048);

/** Returns how much of `hashes` it filled. */
function hashWindows(text: string, length: number): number {
  const filled = 2 * (text.length - length + 1);
  if (filled <= 0) return 0;
  if (filled > hashes.length) hashes = new Int32Array(filled);
  const result = hashes;
  let hash = 0;
  let check = 0;
  let hashWeight = 1;
  let checkWeight = 1;
  for (let index = 0; index < length - 1; index++) {
    hashWeight = Math.imul(hashWeight, HASH_BASE);
    checkWeight = Math.imul(checkWeight, CHECK_BASE);
    hash = (Math.imul(hash, HASH_BASE) + text.charCodeAt(index)) | 0;
    check = (Math.imul(check, CHECK_BASE) + text.charCodeAt(index)) | 0;
  }
  for (let start = 0; 2 * start < filled; start++) {
    const incoming = text.charCodeAt(start + length - 1);
    const outgoing = text.charCodeAt(start);
    hash = (Math.imul(hash, HASH_BASE) + incoming) | 0;
    check = (Math.imul(check, CHECK_BASE) + incoming) | 0;
    const product = Math.imul(hash, 0x9e3779b1);
    result[2 * start] = product ^ (product >>> 15);
    result[2 * start + 1] = check;
    hash = (hash - Math.imul(outgoing, hashWeight)) | 0;
    check = (check - Math.imul(outgoing, checkWeight)) | 0;
  }
  return filled;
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
    const filled = hashWindows(text, this.windowLength);
    for (let at = 0; at < filled; at += 2) this.#words[hashes[at]! >>> this.#shift]! |= bitsOf(hashes[at]!);
  }

  mayHoldAllOf(text: string): boolean {
    const filled = hashWindows(text, this.windowLength);
    for (let at = 0; at < filled; at += 2) if (!this.mayHold(hashes[at]!)) return false;
    return true;
  }

  mayHold(hash: number): boolean {
    return (~this.#words[hash >>> this.#shift]! & bitsOf(hash)) === 0;
  }
}

export class WindowSet {
  readonly #windows = new Fingerprints();

  constructor(private readonly windowLength: number) {}

  /** With `filter`, only the windows that it may hold. */
  add(text: string, filter?: WindowFilter): void {
    const filled = hashWindows(text, this.windowLength);
    for (let at = 0; at < filled; at += 2)
      if (!filter || filter.mayHold(hashes[at]!)) this.#windows.add(hashes[at]!, hashes[at + 1]!);
  }

  /** The stretches of `text` that its windows in the set cover. */
  find(text: string): Range[] {
    const found: Range[] = [];
    const filled = this.#windows.size === 0 ? 0 : hashWindows(text, this.windowLength);
    let last: Range | undefined;
    for (let at = 0; at < filled; at += 2) {
      if (!this.#windows.has(hashes[at]!, hashes[at + 1]!)) continue;
      const start = at / 2;
      if (last && last.end >= start) last.end = start + this.windowLength;
      else found.push((last = { start, end: start + this.windowLength }));
    }
    return found;
  }
}

function bitsOf(hash: number): number {
  return (1 << (hash & 31)) | (1 << ((hash >>> 5) & 31));
}
