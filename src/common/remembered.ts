const MOST_REMEMBERED = 2 ** 14;

type Level = Map<unknown, unknown>;

/**
 * `compute` with a memory of its recent answers, so equal arguments share one answer, which nobody may change.
 * It pays in governed and agbrowse traces, whose records repeat most of their facts.
 * It forgets, since a large map is slow and keeps its keys alive. Objects are equal only if they are the same,
 * and `compute` has no default or rest parameters.
 */
export function remembered<Args extends unknown[], Answer>(
  compute: (...args: Args) => Answer,
): (...args: Args) => Answer {
  if (compute.length === 1) return rememberedByKey(compute as never) as never;
  // A map for each argument, which is much faster than joining them into one key.
  const root: Level = new Map();
  const last = compute.length - 1;
  let answers = 0;
  return (...args) => {
    let level = root;
    for (let index = 0; index < last; index++) {
      let next = level.get(args[index]) as Level | undefined;
      if (!next) level.set(args[index], (next = new Map()));
      level = next;
    }
    let answer = level.get(args[last]) as Answer | undefined;
    if (answer !== undefined) return answer;
    level.set(args[last], (answer = compute(...args)));
    if (++answers % MOST_REMEMBERED === 0) root.clear();
    return answer;
  };
}

/** Called millions of times, so it is spared the list of arguments. */
function rememberedByKey(compute: (key: unknown) => unknown): (key: unknown) => unknown {
  const answers: Level = new Map();
  return (key) => {
    let answer = answers.get(key);
    if (answer !== undefined) return answer;
    if (answers.size === MOST_REMEMBERED) answers.clear();
    answers.set(key, (answer = compute(key)));
    return answer;
  };
}
