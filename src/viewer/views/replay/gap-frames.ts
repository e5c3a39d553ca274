import { append, countLeading } from '../../../common/collections.ts';
import { replayOf } from '../../frames.ts';
import type { RunModel } from '../../run-model.ts';
import { gapsOf, type Gap, type Gaps } from '../../rows/gaps.ts';

/** The position of a gap that lies before `step`. On a graph, that is the last transition read before it. */
export function frameOfGap(model: RunModel, step: number, { path, line = Infinity }: Gap): number {
  const { run, steps } = model;
  const replay = replayOf(model);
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
  for (const [step, gaps] of gapsOf(model)) {
    const before = replayOf(model).spans(step, frame) ? step : model.steps.length;
    for (const gap of gaps) if (frameOfGap(model, step, gap) === frame) append(here, before, gap);
  }
  return here;
}
