/* A window is 20 characters in a row. Each is known by two rolling hashes. */
import { Fingerprints } from '../../common/fingerprints.ts';

export const WINDOW = 20;
const HASH_BASE = 0x2c9277b5;
const CHECK_BASE = 0x2f0b4c47;
const HASH_WEIGHT = weightOf(HASH_BASE);
const CHECK_WEIGHT = weightOf(CHECK_BASE);

type Visit = (hash: number, check: number, start: number) => void;

/** With `marks`, only the windows whose hash is marked in it. Its length is a power of two. */
export function forEachWindow(text: string, visit: Visit, marks?: Uint8Array): void {
  const mask = marks ? marks.length - 1 : 0;
  for (let end = 0, hash = 0, check = 0; end < text.length; end++) {
    const incoming = text.charCodeAt(end);
    const outgoing = end < WINDOW ? 0 : text.charCodeAt(end - WINDOW);
    hash = Math.imul((hash + incoming - Math.imul(outgoing, HASH_WEIGHT)) | 0, HASH_BASE);
    check = Math.imul((check + incoming - Math.imul(outgoing, CHECK_WEIGHT)) | 0, CHECK_BASE);
    const mixed = hash ^ (hash >>> 15);
    if ((marks === undefined || marks[mixed & mask] === 1) && end >= WINDOW - 1)
      visit(mixed, check, end - WINDOW + 1);
  }
}

/** The windows of a few texts, to look for in many. */
export class WantedWindows {
  readonly #windows = new Fingerprints();
  readonly #marks: Uint8Array;

  constructor(readonly texts: ReadonlySet<string>) {
    let length = 1;
    for (const text of texts) length += text.length;
    const marks = (this.#marks = new Uint8Array(2 ** Math.min(22, Math.ceil(Math.log2(length * 32)))));
    for (const text of texts)
      forEachWindow(text, (hash, check) => {
        this.#windows.add(hash, check);
        marks[hash & (marks.length - 1)] = 1;
      });
  }

  forEachIn(text: string, visit: Visit): void {
    forEachWindow(
      text,
      (hash, check, start) => {
        if (this.#windows.has(hash, check)) visit(hash, check, start);
      },
      this.#marks,
    );
  }
}

function weightOf(base: number): number {
  return Array.from({ length: WINDOW }).reduce<number>((weight) => Math.imul(weight, base), 1);
}
