/* A window is 20 characters in a row. Each is known by two rolling hashes. */
import { Fingerprints } from '../../common/fingerprints.ts';

export const WINDOW = 20;
const HASH_BASE = 0x2c9277b5;
const CHECK_BASE = 0x2f0b4c47;
const HASH_WEIGHT = weightOf(HASH_BASE);
const CHECK_WEIGHT = weightOf(CHECK_BASE);
/** Every window holds a whole sample that starts at a multiple of `STRIDE`. */
const SAMPLE = 11;
const STRIDE = WINDOW - SAMPLE + 1;

type Visit = (hash: number, check: number, start: number) => void;

/** Of the text between `from` and `to`. */
export function forEachWindow(text: string, visit: Visit, from = 0, to = text.length): void {
  for (let end = from, hash = 0, check = 0; end < to; end++) {
    const start = end - WINDOW + 1;
    const incoming = text.charCodeAt(end);
    const outgoing = start > from ? text.charCodeAt(start - 1) : 0;
    hash = Math.imul((hash + incoming - Math.imul(outgoing, HASH_WEIGHT)) | 0, HASH_BASE);
    check = Math.imul((check + incoming - Math.imul(outgoing, CHECK_WEIGHT)) | 0, CHECK_BASE);
    if (start >= from) visit(hash ^ (hash >>> 15), check, start);
  }
}

/**
 * The windows of a few texts, to look for in many. Hashing every window of those was a third of a long session's
 * time, so only the windows around a sample that the wanted texts hold are hashed.
 */
export class WantedWindows {
  readonly #windows = new Fingerprints();
  /** A bit for each sample. */
  readonly #samples: Int32Array;
  readonly #shift: number;

  constructor(readonly texts: ReadonlySet<string>) {
    for (const text of texts) forEachWindow(text, (hash, check) => this.#windows.add(hash, check));
    const power = Math.min(28, Math.ceil(Math.log2((this.#windows.size + 1) * 128)));
    this.#samples = new Int32Array(2 ** power / 32);
    this.#shift = 32 - power;
    for (const text of texts)
      for (let start = 0; start + SAMPLE <= text.length; start++) {
        const bit = hashOfSample(text, start) >>> this.#shift;
        this.#samples[bit >>> 5]! |= 1 << bit;
      }
  }

  forEachIn(text: string, visit: Visit): void {
    const visitWanted: Visit = (hash, check, start) => {
      if (this.#windows.has(hash, check)) visit(hash, check, start);
    };
    for (let start = 0; start + SAMPLE <= text.length; start += STRIDE) {
      const bit = hashOfSample(text, start) >>> this.#shift;
      if (this.#samples[bit >>> 5]! & (1 << bit))
        forEachWindow(
          text,
          visitWanted,
          Math.max(0, start - STRIDE + 1),
          Math.min(text.length, start + WINDOW),
        );
    }
  }
}

/** Every second character tells enough. */
function hashOfSample(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + SAMPLE; at += 2) hash = Math.imul(hash + text.charCodeAt(at), HASH_BASE);
  return hash;
}

function weightOf(base: number): number {
  return Array.from({ length: WINDOW }).reduce<number>((weight) => Math.imul(weight, base), 1);
}
