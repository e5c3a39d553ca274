/** Gives a name as it is the first time, then as `name~2`, `name~3`. */
export class UniqueNames {
  readonly #uses = new Map<string, number>();

  take(name: string): string {
    let unique = name;
    while (this.#uses.has(unique)) {
      const use = this.#uses.get(name)! + 1;
      this.#uses.set(name, use);
      unique = `${name}~${use}`;
    }
    this.#uses.set(unique, 1);
    return unique;
  }
}

export function withUniqueIds<T extends { id: string }>(runs: readonly T[]): T[] {
  const ids = new UniqueNames();
  return runs.map((run) => {
    const id = ids.take(run.id);
    return id === run.id ? run : { ...run, id };
  });
}
