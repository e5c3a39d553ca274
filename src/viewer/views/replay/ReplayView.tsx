import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { replayOf } from '../../frames.ts';
import { Timeline } from '../../timeline/Timeline.tsx';
import { RowFolds } from '../../rows/folds.ts';
import { StepRows } from '../../rows/StepRows.tsx';
import type { ViewProps } from '../view.ts';
import { gapsAt } from './gap-frames.ts';
import { GraphView } from './graph-view.ts';
import { TransitionCard } from './TransitionCard.tsx';
import { Transport } from './Transport.tsx';

/** A run this short is replayed with every row open, so that nothing moves while it fills in. */
const STEPS_SHOWN_OPEN = 40;

export function ReplayView({ selection }: ViewProps): JSX.Element {
  const { model, frame } = selection;
  const { steps } = model;
  const replay = replayOf(model);
  const Graph = useContext(GraphView);
  // A frame's number changes when a growing run gains a moment before it.
  const step = replay.frames[frame]?.step ?? -1;
  const position = replay.isGraph ? frame : `${replay.phaseOf(step, frame)} ${steps[step]?.id}`;
  // New folds for each frame, so that a position does not depend on the way there.
  const folds = useMemo(
    () => new RowFolds(model, replay.isGraph || steps.length <= STEPS_SHOWN_OPEN ? 'all' : 'path'),
    [position],
  );
  const filter = useMemo(
    () =>
      replay.isGraph
        ? { takes: (index: number) => replay.spans(index, frame), gaps: gapsAt(model, frame) }
        : undefined,
    [model, frame],
  );
  if (replay.frames.length === 0) return <p class="empty">This run has no steps to replay.</p>;

  return (
    <>
      <Transport selection={selection} />
      {replay.isGraph ? (
        <div class="graph-replay">
          <Graph selection={selection} />
          <div class="between">
            <TransitionCard model={model} frame={frame} />
            <h2>
              Steps {frame === 0 && 'from the start '}until{' '}
              {frame < replay.frames.length - 1 ? 'the next transition' : 'the end'}
            </h2>
            <StepRows {...{ selection, folds, frame, filter }} />
          </div>
        </div>
      ) : (
        <Timeline selection={selection} now={replay.frames[frame]!.time}>
          {(viewport) => <StepRows {...{ selection, folds, viewport }} frame={selection.shownFrame} />}
        </Timeline>
      )}
    </>
  );
}
