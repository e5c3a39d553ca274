const LONGEST_SAMPLED = 32;
const SHORTEST_SAMPLE = 4;
/** Thousands of hex ids hold every short sample that there is, so many values get longer samples. */
const LONGEST_SAMPLE = 10;
const FEW_VALUES = 64;
const BITS_PER_SAMPLE = 64;
const BIT_COUNT_POWER = { least: 16, most: 28 };

/** Rules out most of a text as the start of any of many values, from a few samples of it. */
export class SampleFilter {
  readonly #sampleLength: number;
  /** A value in a text covers one of the text's samples that lie this far apart. */
  readonly #stride: number;
  /** A bit for each sample near the start of a value. Absent when a value is too short for sampling to pay. */
  readonly #bits?: Int32Array;
  readonly #shift: number = 0;

  constructor(values: readonly string[], shortest: number) {
    const sampled = Math.min(shortest, LONGEST_SAMPLED);
    const wanted = values.length <= FEW_VALUES ? 0 : Math.min(LONGEST_SAMPLE, sampled - 2);
    this.#sampleLength = Math.max(SHORTEST_SAMPLE, wanted);
    this.#stride = sampled - this.#sampleLength + 1;
    if (this.#stride <= 1) return;

    const { least, most } = BIT_COUNT_POWER;
    const needed = Math.ceil(Math.log2(values.length * this.#stride * BITS_PER_SAMPLE));
    const power = Math.min(most, Math.max(least, needed));
    this.#shift = 32 - power;
    this.#bits = new Int32Array(2 ** power / 32);
    for (const value of values)
      for (let start = 0; start < this.#stride; start++) {
        const bit = this.#bitOf(value, start);
        this.#bits[bit >>> 5]! |= 1 << (bit & 31);
      }
  }

  /** No value starts before this position. */
  earliestStart(text: string): number {
    const bits = this.#bits;
    if (!bits) return 0;
    const stride = this.#stride;
    for (let start = stride - 1; start + this.#sampleLength <= text.length; start += stride) {
      const bit = this.#bitOf(text, start);
      if (bits[bit >>> 5]! & (1 << (bit & 31))) return start - stride + 1;
    }
    return text.length;
  }

  #bitOf(text: string, start: number): number {
    let hash = 0;
    for (let index = start, end = start + this.#sampleLength; index < end; index++)
      hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
    return hash >>> this.#shift;
  }
}
