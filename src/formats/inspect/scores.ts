import type { Grade } from '../../conversation/types.ts';
import { isObject, type JsonObject } from '../../input/json.ts';

const VERDICTS = new Map<unknown, boolean>([
  ['C', true],
  [true, true],
  [1, true],
  ['I', false],
  [false, false],
  [0, false],
]);

/**
 * The scorers that give a verdict have to agree. Beside a letter or a boolean, a fraction or a map is a measurement.
 * Beside a 0 or a 1, it shows that these may be measurements too.
 */
export function gradeOf(byScorer: JsonObject = {}, isContent?: (word: string) => boolean): Grade {
  const given = Object.entries(byScorer).flatMap(([name, score]) =>
    isObject(score) ? { name, value: score.value } : [],
  );
  const scores = given.flatMap(({ name, value }) =>
    typeof value === 'object' && value !== null
      ? Object.entries(value as JsonObject).map(([key, part]) => ({ name: `${name}.${key}`, value: part }))
      : { name, value },
  );
  // A scorer can give the answer that it extracted as its value.
  for (const score of scores)
    if (typeof score.value === 'string' && !isLabel(score.value) && isContent?.(score.value))
      score.value = 'withheld';
  const judges = given.some(({ value }) => isLabel(value))
    ? given.filter(({ value }) => isLabel(value) || VERDICTS.has(value))
    : given;
  const verdicts = new Set(judges.map(({ value }) => VERDICTS.get(value)));
  const passed = verdicts.size === 1 ? [...verdicts][0] : undefined;
  const failed = passed ? [] : judges.map(({ name }) => name);
  return { passed, scores, checks: judges.length > 1 ? { total: judges.length, failed } : undefined };
}

/** P is partial credit, and N is no answer. */
function isLabel(value: unknown): boolean {
  return typeof value === 'boolean' || (typeof value === 'string' && /^[CIPN]$/.test(value));
}
