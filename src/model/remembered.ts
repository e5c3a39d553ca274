const MOST_REMEMBERED = 2 ** 14;

/** `compute` with a memory of its recent answers. It forgets, since a large map is slow and keeps its keys alive. */
export function remembered<Key, Value extends NonNullable<unknown>>(compute: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) {
      if (answers.size === MOST_REMEMBERED) answers.clear();
      answers.set(key, (answer = compute(key)));
    }
    return answer;
  };
}
