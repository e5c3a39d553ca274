// C16: Claude knows what it has sent by name, so a file with two names can arrive twice.

export class Copies {
  /** By real file, then by name: the loaders that sent it. */
  readonly #sent = new Map<string, Map<string, Set<object>>>();
  #sentAtStart: Set<string> | undefined;

  /** On a read, one loader does not know what another sends. */
  add(path: string, name: string, loader: object): void {
    if (this.#sentAtStart?.has(name)) return;
    const names = this.#sent.get(path) ?? new Map<string, Set<object>>();
    const loaders = (this.#sentAtStart && names.get(name)) ?? new Set<object>();
    this.#sent.set(path, names.set(name, loaders.add(loader)));
  }

  endStart(): void {
    this.#sentAtStart = new Set([...this.#sent.values()].flatMap((names) => [...names.keys()]));
  }

  *counts(): Iterable<[path: string, times: number]> {
    for (const [path, names] of this.#sent) yield [path, [...names.values()].flatMap((by) => [...by]).length];
  }
}
