/** When this many results are held, all are let go: values that never repeat must not pile up. */
const MOST_RESULTS = 10_000;

/** Shared by every empty list, since a large trace has hundreds of thousands of them. Never written to. */
export const NONE: never[] = [];

type Level = Map<unknown, unknown>;

/**
 * Gives one result for equal arguments, since most of a long trace repeats itself. `build` must depend on its
 * arguments alone, and nobody may change what it returns. It takes no default or rest
 * parameters. Objects are equal only if they are the same.
 */
export function shared<Args extends unknown[], Result>(
  build: (...args: Args) => Result,
): (...args: Args) => Result {
  // A map for each argument, which is much faster than joining them into one key.
  const root: Level = new Map();
  const lastIndex = build.length - 1;
  let results = 0;
  return (...args) => {
    let level = root;
    for (let index = 0; index < lastIndex; index++) {
      let next = level.get(args[index]) as Level | undefined;
      if (!next) level.set(args[index], (next = new Map()));
      level = next;
    }
    const last = args[lastIndex];
    let result = level.get(last) as Result | undefined;
    if (result !== undefined) return result;
    level.set(last, (result = build(...args)));
    if (++results % MOST_RESULTS === 0) root.clear();
    return result;
  };
}

/** One string for equal text, where each record that is parsed brings a copy of its own. */
export const sharedText = shared((text: string) => text);
