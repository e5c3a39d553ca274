import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** In characters, except for `packed`, which is in bytes. */
export interface ArchiveLimits {
  block: number;
  loose: number;
  packed: number;
}

/** A session of 1 GB that is mostly tool output packs to about 100 MB. */
const LIMITS: ArchiveLimits = { block: 2 ** 18, loose: 2 ** 25, packed: 256 * 2 ** 20 };
/** What a string costs beside its characters. */
const OVERHEAD = 32;
const FAST = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };
const SEPARATOR = '\0';

/** The memory that the text lists of all runs share. Texts are compressed as they pile up, and never leave it. */
export class Archive {
  readonly #lists: TextList[] = [];
  #loose = 0;
  #packed = 0;

  constructor(private readonly limits = LIMITS) {}

  add(list: TextList, label: string, text: string): void {
    if (list.isLost) return;
    if (list.length === 0) this.#lists.push(list);
    this.#loose += list.push(label, text);
    if (list.looseSize > this.limits.block) this.#pack(list);
    if (this.#loose > this.limits.loose) for (const each of this.#lists) this.#pack(each);
    if (this.#packed > this.limits.packed) this.#loseLargest();
  }

  #pack(list: TextList): void {
    this.#loose -= list.looseSize;
    this.#packed += list.pack();
  }

  #loseLargest(): void {
    for (const list of this.#lists.toSorted((a, b) => b.packedSize - a.packedSize)) {
      if (this.#packed <= this.limits.packed * 0.9) return;
      this.#loose -= list.looseSize;
      this.#packed -= list.packedSize;
      list.lose();
    }
  }
}

/** Labelled texts, in the order they came. Add to it through an `Archive`. */
export class TextList {
  length = 0;
  looseSize = 0;
  packedSize = 0;
  /** It outgrew the archive, so it may have held any text. */
  isLost = false;
  #blocks: { end: number; bytes: Buffer }[] = [];
  /** A label, then its text. */
  #loose: string[] = [];

  get isLarge(): boolean {
    return this.looseSize + this.packedSize > 2 ** 16;
  }

  /** Returns the size that it added. */
  push(label: string, text: string): number {
    this.#loose.push(label, text);
    this.length++;
    this.looseSize += text.length + OVERHEAD;
    return text.length + OVERHEAD;
  }

  /** Returns the bytes that it added. */
  pack(): number {
    if (this.#loose.length === 0) return 0;
    const joined = this.#loose.map((text) => text.replaceAll(SEPARATOR, '')).join(SEPARATOR);
    // A copy, since a small result is a view of a much larger buffer.
    const bytes = Buffer.from(brotliCompressSync(joined, FAST));
    this.#blocks.push({ end: this.length, bytes });
    this.#loose = [];
    this.looseSize = 0;
    this.packedSize += bytes.length;
    return bytes.length;
  }

  lose(): void {
    this.isLost = true;
    this.#blocks = [];
    this.#loose = [];
    this.looseSize = this.packedSize = 0;
  }

  /** Visits the texts from index `first` on. */
  forEach(first: number, visit: (label: string, text: string) => void): void {
    const visitAll = (items: readonly string[], end: number): void => {
      for (let at = Math.max(0, items.length - 2 * (end - first)); at < items.length; at += 2)
        visit(items[at]!, items[at + 1]!);
    };
    for (const { end, bytes } of this.#blocks)
      if (end > first) visitAll(brotliDecompressSync(bytes).toString().split(SEPARATOR), end);
    visitAll(this.#loose, this.length);
  }
}
