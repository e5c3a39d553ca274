import { countLeading } from '../common/collections.ts';
import type { Run } from '../model/report.ts';
import type { Story } from '../report/story/index.ts';
import { isTroubled, type StepTree } from '../report/tree.ts';
import { lazyModel } from './run-model.ts';
import { isTold, storyOf } from './story-model.ts';

export const PHASE_WORDS = { pending: 'Not yet', running: 'Running' };

/** One position of the replay: a graph transition, a moment of a story, or a step starting or ending. */
export interface Frame {
  /** The step to select there, or -1. */
  step: number;
  time?: number;
}

/** All that is drawn follows from the frame number, so playing and jumping look the same. */
export class Replay {
  constructor(
    readonly isGraph: boolean,
    readonly frames: readonly Frame[],
    /** For each step, the frames in which it starts and ends, and the one that shows it best. */
    private readonly starts: Int32Array,
    private readonly ends: Int32Array,
    private readonly anchors: Int32Array,
  ) {}

  frameOf(step: number): number {
    return this.anchors[step]!;
  }

  startOf(step: number): number {
    return this.starts[step]!;
  }

  spans(step: number, frame: number): boolean {
    return this.starts[step]! <= frame && frame <= this.ends[step]!;
  }

  phaseOf(step: number, frame: number): 'pending' | 'running' | 'ended' {
    return frame < this.starts[step]! ? 'pending' : frame < this.ends[step]! ? 'running' : 'ended';
  }
}

export const replayOf = lazyModel((model) => {
  const { run, tree, diagnosed } = model;
  if (isTold(model)) return storyReplay(storyOf(model));
  return run.transitions.length > 0 ? graphReplay(run, tree, diagnosed) : stepReplay(tree);
});

/** The transition in force at an event. What precedes the first one is shown with it. */
export function frameAtEvent({ transitions }: Run, event: number): number {
  return Math.max(0, countLeading(transitions.length, (index) => transitions[index]!.event <= event) - 1);
}

function storyReplay({ moments, momentOf }: Story): Replay {
  const frames = moments.map(({ index, step }) => ({ step: index, time: step.start }));
  return new Replay(false, frames, momentOf, momentOf, momentOf);
}

function graphReplay(run: Run, tree: StepTree, diagnosed: number): Replay {
  const { steps, parents } = tree;
  const starts = Int32Array.from(steps, (step) => frameAtEvent(run, step.firstEvent ?? 0));
  const ends = Int32Array.from(steps, (step) => frameAtEvent(run, step.lastEvent ?? step.firstEvent ?? 0));
  const witnesses = run.transitions.map((transition) => tree.indexOf(transition.stepId));
  // A step with no end was still under way at anything that happened in it.
  witnesses.forEach((step, frame) => step >= 0 && (ends[step] = Math.max(ends[step]!, frame)));
  for (let step = steps.length - 1; step >= 0; step--) {
    const parent = parents[step]!;
    if (parent < 0) continue;
    starts[parent] = Math.min(starts[parent]!, starts[step]!);
    ends[parent] = Math.max(ends[parent]!, ends[step]!);
  }
  const anchors = Int32Array.from(steps, (step, index) => (isTroubled(step) ? ends : starts)[index]!);

  // Each frame selects its most telling step: the diagnosis, a trouble, or the first work done there.
  const frames: Frame[] = run.transitions.map(({ at }, frame) => ({ step: witnesses[frame]!, time: at }));
  const ranks = new Int8Array(frames.length);
  steps.forEach((step, index) => {
    const frame = anchors[index]!;
    const follows = (step.firstEvent ?? 0) > run.transitions[frame]!.event;
    const rank =
      index === diagnosed
        ? 4
        : step.kind === 'action'
          ? 2 + Number(isTroubled(step))
          : Number(follows || isTroubled(step));
    if (rank <= ranks[frame]!) return;
    ranks[frame] = rank;
    frames[frame]!.step = index;
  });
  return new Replay(true, frames, starts, ends, anchors);
}

function stepReplay({ steps, ends: subtreeEnds }: StepTree): Replay {
  // In tree order first. A moment with no time of its own keeps its place after the one before.
  const moments: (Frame & { order: number })[] = [];
  const open: { step: number; latest: number }[] = [];
  const add = (step: number, time: number | undefined, earliest: number): number => {
    const order = Math.max(time ?? moments.at(-1)?.order ?? earliest, earliest);
    moments.push({ step, time: order === -Infinity ? undefined : order, order });
    return order;
  };
  const closeUntil = (index: number): void => {
    while (open.length > 0 && subtreeEnds[open.at(-1)!.step]! <= index) {
      const { step, latest } = open.pop()!;
      const { start, duration } = steps[step]!;
      const end = start === undefined || duration === undefined ? undefined : start + duration;
      const isInstant = end === undefined && subtreeEnds[step] === step + 1;
      const order = isInstant ? latest : add(step, end ?? latest, latest);
      if (open.length > 0) open.at(-1)!.latest = Math.max(open.at(-1)!.latest, order);
    }
  };
  const began: number[] = [];
  steps.forEach(({ start }, step) => {
    closeUntil(step);
    began[step] = add(step, start, began[open.at(-1)?.step ?? -1] ?? -Infinity);
    open.push({ step, latest: began[step] });
  });
  closeUntil(steps.length);

  moments.sort((a, b) => (a.order === b.order ? 0 : a.order - b.order));
  const starts = new Int32Array(steps.length).fill(-1);
  const ends = new Int32Array(steps.length);
  moments.forEach(({ step }, frame) => {
    if (starts[step]! < 0) starts[step] = frame;
    ends[step] = frame;
  });
  return new Replay(false, moments, starts, ends, ends);
}
