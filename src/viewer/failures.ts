import { hasFailed } from '../report/story/moments.ts';
import { lazyModel, type RunModel } from './run-model.ts';

/** The indexes of the steps that failed. */
export const failuresOf = lazyModel(({ steps }): number[] =>
  steps.flatMap((step, index) => (hasFailed(step) ? index : [])),
);

/**
 * From a failure, the next or previous one, going round; from elsewhere, the diagnosis first. A step that only
 * passes on a failure below it is skipped.
 */
export function failureBeside(model: RunModel, from: number, by: 1 | -1): number | undefined {
  const { diagnosed } = model;
  const innermost = failuresOf(model).filter((index, at, all) => !model.contains(index, all[at + 1] ?? -1));
  const stops = [...new Set([...innermost, diagnosed])].filter((index) => index >= 0);
  if (diagnosed >= 0 && !stops.includes(from)) return diagnosed;
  stops.sort((a, b) => by * (a - b));
  return stops.find((index) => by * (index - from) > 0) ?? stops[0];
}
