import { isTroubled } from '../../../report/tree.ts';
import { lookOf, type Look } from '../../../output/wording/report.ts';
import { replayOf } from '../../frames.ts';
import { gapsOf } from '../../rows/gaps.ts';
import type { RunModel } from '../../run-model.ts';
import { frameOfGap } from './gap-frames.ts';

/** Marks closer together than one part in this many are drawn as one. */
const RESOLUTION = 120;

export interface Mark {
  /** From 0 to 1 along the scrubber. */
  position: number;
  look: Look | 'gap';
}

/** Failures, stops and gaps. Where steps share a place, a failure wins. */
export function marksOf(model: RunModel): Mark[] {
  const replay = replayOf(model);
  const last = replay.frames.length - 1;
  const marks = new Map<string, Mark>();
  const add = (frame: number, look: Mark['look']): void => {
    const position = last === 0 ? 1 : frame / last;
    const place = `${Math.round(position * RESOLUTION)} ${look === 'gap'}`;
    if (marks.get(place)?.look !== 'failed') marks.set(place, { position, look });
  };
  model.steps.forEach((step, index) => isTroubled(step) && add(replay.frameOf(index), lookOf(step)));
  for (const [step, before] of gapsOf(model))
    for (const gap of before) add(frameOfGap(model, step, gap), 'gap');
  return [...marks.values()];
}
