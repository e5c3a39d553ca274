import { append, countLeading } from '../../common/collections.ts';
import type { RunModel } from '../run-model.ts';
import type { Gap, Gaps } from '../tree/gaps.ts';

/** The position of a gap that lies before `step`. On a graph, that is the last transition read before it. */
export function frameOfGap(
  { run, steps, replay }: RunModel,
  step: number,
  { path, line = Infinity }: Gap,
): number {
  if (!replay.isGraph) return step < steps.length ? replay.startOf(step) : replay.frames.length - 1;
  const earlier = countLeading(run.transitions.length, (frame) => {
    const { source } = run.transitions[frame]!;
    return source?.path !== path || source.line < line;
  });
  return Math.max(0, earlier - 1);
}

/** The gaps of one position on a graph. One whose next step belongs to another position comes last. */
export function gapsAt(model: RunModel, frame: number): Gaps {
  const here: Gaps = new Map();
  for (const [step, gaps] of model.gaps) {
    const before = model.replay.spans(step, frame) ? step : model.steps.length;
    for (const gap of gaps) if (frameOfGap(model, step, gap) === frame) append(here, before, gap);
  }
  return here;
}
