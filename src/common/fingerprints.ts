/**
 * A set of things that are known by two 32-bit hashes; it takes one for another about once in 2^63. A large `Set`
 * of strings waits on memory at each lookup, and keeps them all alive.
 */
export class Fingerprints {
  /** Open-addressed pairs. A check is stored odd, so 0 marks a free slot. */
  #slots = new Int32Array(16);
  #size = 0;

  get size(): number {
    return this.#size;
  }

  has(hash: number, check: number): boolean {
    return this.#slots[this.#slotOf(hash, check | 1) + 1] !== 0;
  }

  add(hash: number, check: number): void {
    const slots = this.#slots;
    const slot = this.#slotOf(hash, check | 1);
    if (slots[slot + 1] !== 0) return;
    slots[slot] = hash;
    slots[slot + 1] = check | 1;
    if (++this.#size * 3 > slots.length) this.#grow();
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    this.#size = 0;
    for (let slot = 0; slot < old.length; slot += 2)
      if (old[slot + 1] !== 0) this.add(old[slot]!, old[slot + 1]!);
  }

  /** The slot that holds the pair, or the free one where it belongs. */
  #slotOf(hash: number, check: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || slots[slot + 1] !== check))
      slot = (slot + 2) & mask;
    return slot;
  }
}
