const RECENT_SLOTS = 1024;

/** A set of strings with a small cache in front: most strings repeat, and a lookup in a large set is slow. */
export class SeenStrings {
  readonly #all = new Set<string>();
  readonly #recent = new Array<string | undefined>(RECENT_SLOTS).fill(undefined);

  /** Returns whether `text` is new. */
  add(text: string): boolean {
    const slot =
      (text.length * 131 + text.charCodeAt(0) * 31 + text.charCodeAt(text.length - 1)) & (RECENT_SLOTS - 1);
    if (this.#recent[slot] === text) return false;
    this.#recent[slot] = text;
    const count = this.#all.size;
    return this.#all.add(text).size > count;
  }
}
