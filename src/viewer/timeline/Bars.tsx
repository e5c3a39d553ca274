import type { JSX } from 'preact';
import { replayOf } from '../frames.ts';
import type { RunModel } from '../run-model.ts';
import { timeScaleOf } from './time-scale.ts';
import { placed, type Viewport } from './viewport.ts';

const BARS_IN_A_ROW = 40;

interface Props {
  model: RunModel;
  /** Several for a row of retries. */
  indexes: readonly number[];
  frame?: number;
  viewport: Viewport;
}

export function Bars({ model, indexes, frame, viewport }: Props): JSX.Element {
  const { steps } = model;
  const scale = timeScaleOf(model)!;
  const now = frame === undefined ? undefined : replayOf(model).frames[frame]?.time;
  // Many retries are drawn by an even sample, which still shows when they began and ended.
  const count = Math.min(indexes.length, BARS_IN_A_ROW);
  const sample = Array.from(
    { length: count },
    (_, place) => indexes[Math.round((place * (indexes.length - 1)) / (count - 1 || 1))]!,
  );

  return (
    <div class="track" aria-hidden="true">
      {sample.map((index) => {
        const { start, duration, status } = steps[index]!;
        const phase = frame === undefined ? 'ended' : replayOf(model).phaseOf(index, frame);
        if (start === undefined || phase === 'pending') return null;
        const from = scale.positionOf(start);
        if (phase === 'running')
          return (
            <i class="bar" style={placed(viewport, from, Math.max(from, scale.positionOf(now ?? start)))} />
          );
        // An interrupted step is unfinished too, but its end is known.
        if (status === 'unfinished' && duration === undefined) {
          return (
            <i class="bar bar-open" style={{ ...placed(viewport, from), width: undefined }}>
              <span>no end recorded</span>
            </i>
          );
        }
        // A parent lasted at least as long as its children, so a point would misstate it.
        if (duration === undefined && model.tree.ends[index]! > index + 1) return null;
        if (duration === undefined)
          return <i class="instant" style={{ left: placed(viewport, from).left }} />;
        return <i class="bar" style={placed(viewport, from, scale.positionOf(start + duration))} />;
      })}
    </div>
  );
}
