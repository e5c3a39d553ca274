import type { Range } from '../span.ts';

const ROOT = 0;

/**
 * Finds any of many strings in one pass over a text (Aho-Corasick). The trie lives in typed arrays,
 * since tens of thousands of values make millions of nodes.
 */
export class ValueMatcher {
  readonly #parent: Int32Array;
  readonly #character: Uint16Array;
  /** The node of the longest proper suffix that is in the trie. */
  readonly #fallback: Int32Array;
  /** The length of the longest value that ends at the node. */
  readonly #matchLength: Int32Array;
  /** Open-addressed table of nodes, by parent and character. */
  readonly #edges: Int32Array;
  /** By the low byte of a value's first character: most of a text starts no value. */
  readonly #mayStart = new Uint8Array(256);
  readonly #shortest: number;
  #nodeCount = 1;

  /** No value is empty. */
  constructor(values: readonly string[]) {
    const capacity = values.reduce((sum, value) => sum + value.length, 1);
    this.#parent = new Int32Array(capacity);
    this.#character = new Uint16Array(capacity);
    this.#fallback = new Int32Array(capacity);
    this.#matchLength = new Int32Array(capacity);
    this.#edges = new Int32Array(2 ** Math.ceil(Math.log2(capacity * 1.5 + 256)));
    this.#shortest = values.reduce((least, value) => Math.min(least, value.length), Infinity);
    for (const value of values) this.#mayStart[value.charCodeAt(0) & 0xff] = 1;

    // Level by level, so that a node's fallback, which is shallower, is already complete.
    const longestFirst = values.toSorted((a, b) => b.length - a.length);
    const nodes = new Int32Array(values.length);
    for (let depth = 0; depth < (longestFirst[0]?.length ?? 0); depth++) {
      for (let index = 0; depth < (longestFirst[index]?.length ?? 0); index++) {
        const value = longestFirst[index]!;
        const node = (nodes[index] = this.#childOf(nodes[index]!, value.charCodeAt(depth)));
        if (depth + 1 === value.length) this.#matchLength[node] = value.length;
      }
    }
  }

  /** For each position at which a value ends, the longest one. */
  find(text: string): Range[] {
    const matches: Range[] = [];
    if (text.length < this.#shortest) return matches;
    let node = ROOT;
    for (let end = 1; end <= text.length; end++) {
      const character = text.charCodeAt(end - 1);
      if (node === ROOT && this.#mayStart[character & 0xff] === 0) continue;
      node = this.#advance(node, character);
      const length = this.#matchLength[node]!;
      if (length > 0) matches.push({ start: end - length, end });
    }
    return matches;
  }

  #childOf(parent: number, character: number): number {
    const slot = this.#slotOf(parent, character);
    if (this.#edges[slot] === ROOT) {
      const node = this.#nodeCount++;
      const fallback = parent === ROOT ? ROOT : this.#advance(this.#fallback[parent]!, character);
      this.#parent[node] = parent;
      this.#character[node] = character;
      this.#fallback[node] = fallback;
      this.#matchLength[node] = this.#matchLength[fallback]!;
      this.#edges[slot] = node;
    }
    return this.#edges[slot]!;
  }

  #advance(from: number, character: number): number {
    for (let node = from; ; node = this.#fallback[node]!) {
      const next = this.#edges[this.#slotOf(node, character)]!;
      if (next !== ROOT || node === ROOT) return next;
    }
  }

  /** The slot that holds the edge, or the free one where it belongs. */
  #slotOf(parent: number, character: number): number {
    const mask = this.#edges.length - 1;
    const hash = Math.imul(parent, 0x9e3779b1) ^ Math.imul(character, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const node = this.#edges[slot]!;
      if (node === ROOT || (this.#parent[node] === parent && this.#character[node] === character))
        return slot;
    }
  }
}
