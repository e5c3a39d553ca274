import type { Hit } from '../../model/finding.ts';
import type { OpenCheck } from '../checks.ts';
import type { Course, SeenStep } from '../course.ts';

/** It is given no text, so it can give none away. */
export type Rule = (course: Course, open: readonly OpenCheck[]) => Hit[];

const MOST_RELATED = 20;

export function indexesOf(steps: readonly (SeenStep | undefined)[]): number[] {
  return steps.flatMap((step) => step?.index ?? []).slice(0, MOST_RELATED);
}
