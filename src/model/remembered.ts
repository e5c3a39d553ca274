const MOST_REMEMBERED = 2 ** 14;

type Level = Map<unknown, unknown>;

/**
 * `compute` with a memory of its recent answers, so equal arguments share one answer, which nobody may change.
 * It forgets, since a large map is slow and keeps its keys alive. Objects are equal only if they are the same,
 * and `compute` has no default or rest parameters.
 */
export function remembered<Args extends unknown[], Answer>(
  compute: (...args: Args) => Answer,
): (...args: Args) => Answer {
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
