type Groups = Record<string, string | undefined>;

/** A stretch of an output. It notes each line that something is taken from. */
export class Lines {
  readonly #all: readonly string[];
  readonly #taken: Set<number>;
  readonly #start: number;
  readonly #end: number;

  constructor(all: readonly string[], taken: Set<number>, start: number, end: number) {
    this.#all = all;
    this.#taken = taken;
    this.#start = start;
    this.#end = end;
  }

  /** Whether it ends where the output begins. */
  get isNothing(): boolean {
    return this.#end === 0;
  }

  has(pattern: RegExp): boolean {
    return this.#indexOf(pattern) < this.#end;
  }

  /** The named groups of the first line that matches. */
  take(pattern: RegExp): Groups | undefined {
    return this.#takeAt(this.#indexOf(pattern), pattern);
  }

  takeLast(pattern: RegExp): Groups | undefined {
    return this.#takeAt(this.#lastIndexOf(pattern), pattern);
  }

  takeAll(pattern: RegExp): Groups[] {
    const found: Groups[] = [];
    for (let index = this.#start; index < this.#end; index++) {
      const groups = this.#takeAt(index, pattern);
      if (groups) found.push(groups);
    }
    return found;
  }

  first(count: number): Lines {
    return this.#part(this.#start, Math.min(this.#end, this.#start + count));
  }

  last(count: number): Lines {
    return this.#part(Math.max(this.#start, this.#end - count), this.#end);
  }

  /** All of them, if none matches. */
  before(pattern: RegExp): Lines {
    return this.#part(this.#start, this.#indexOf(pattern));
  }

  /** From the first that matches. Empty, if none does. */
  from(pattern: RegExp): Lines {
    return this.#part(this.#indexOf(pattern), this.#end);
  }

  after(pattern: RegExp): Lines {
    return this.#part(Math.min(this.#end, this.#indexOf(pattern) + 1), this.#end);
  }

  /** All of them, if none matches. */
  afterLast(pattern: RegExp): Lines {
    return this.#part(this.#lastIndexOf(pattern) + 1, this.#end);
  }

  #part(start: number, end: number): Lines {
    return new Lines(this.#all, this.#taken, start, end);
  }

  #indexOf(pattern: RegExp): number {
    let index = this.#start;
    while (index < this.#end && !pattern.test(this.#all[index]!)) index++;
    return index;
  }

  #lastIndexOf(pattern: RegExp): number {
    let index = this.#end - 1;
    while (index >= this.#start && !pattern.test(this.#all[index]!)) index--;
    return index;
  }

  #takeAt(index: number, pattern: RegExp): Groups | undefined {
    const match = index >= this.#start && index < this.#end && pattern.exec(this.#all[index]!);
    if (!match) return undefined;
    this.#taken.add(index);
    return { ...match.groups };
  }
}
