/**
 * A text in which a rule could find something holds one of these words, or matches this pattern. In words,
 * letter case does not count and any digit stands for every digit. Words are far cheaper, as all share one pass.
 */
export type Hint = readonly string[] | RegExp;

const ASCII = 128;
const MOST_HINTS = 32;

/**
 * Tells which of several hints a text meets (Aho-Corasick, with every transition worked out). With patterns in its
 * place, a report with much content took a quarter longer.
 */
export class Hints {
  /** By character. Class 0 is of those that are in no word. */
  readonly #classes = new Uint8Array(ASCII);
  /** A row for each state: the state after each class of character, then the hints that are met. */
  readonly #table: Int32Array;
  readonly #classCount: number;
  readonly #patterns: { pattern: RegExp; bit: number }[];

  constructor(hints: readonly Hint[]) {
    if (hints.length > MOST_HINTS) throw new Error('There are more hints than bits.');
    this.#patterns = hints.flatMap((hint, index) =>
      hint instanceof RegExp ? { pattern: hint, bit: 1 << index } : [],
    );
    const words = hints.flatMap((hint, index) =>
      hint instanceof RegExp ? [] : hint.map((word) => ({ word: folded(word), bit: 1 << index, state: 0 })),
    );
    const letters = words.map(({ word }) => word).join('');
    const alphabet = [...new Set(letters)];
    for (let code = 0; code < ASCII; code++)
      this.#classes[code] = alphabet.indexOf(folded(String.fromCharCode(code))) + 1;
    const met = (this.#classCount = alphabet.length + 1);
    const rowLength = met + 1;
    const table = (this.#table = new Int32Array((letters.length + 1) * rowLength));

    // Level by level. A new state starts as a copy of its longest proper suffix, whose row is then complete.
    let end = rowLength;
    for (let depth = 0, left = words; left.length > 0; depth++) {
      const levelStart = end;
      const suffixes: number[] = [];
      for (const entry of left) {
        const edge = entry.state + this.#classes[entry.word.charCodeAt(depth)]!;
        if (table[edge]! < levelStart) {
          suffixes.push(table[edge]!);
          table[edge] = end;
          end += rowLength;
        }
        entry.state = table[edge]!;
      }
      suffixes.forEach((suffix, index) =>
        table.copyWithin(levelStart + index * rowLength, suffix, suffix + rowLength),
      );
      for (const { word, state, bit } of left) if (word.length === depth + 1) table[state + met]! |= bit;
      left = left.filter(({ word }) => word.length > depth + 1);
    }
  }

  /** One bit for each hint that `text` meets, the first hint's lowest. */
  metBy(text: string): number {
    const classes = this.#classes;
    const table = this.#table;
    const classCount = this.#classCount;
    let met = 0;
    for (let index = 0, state = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      state = code < ASCII ? table[state + classes[code]!]! : 0;
      met |= table[state + classCount]!;
    }
    for (const { pattern, bit } of this.#patterns) if (pattern.test(text)) met |= bit;
    return met;
  }
}

function folded(word: string): string {
  return word.toLowerCase().replace(/\d/g, '0');
}
