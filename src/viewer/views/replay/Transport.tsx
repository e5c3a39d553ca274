import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { formatCount, formatDuration } from '../../../common/units.ts';
import { lookOf, shortName, STATUS_WORDS } from '../../../output/wording/report.ts';
import { replayOf } from '../../frames.ts';
import type { RunModel } from '../../run-model.ts';
import type { Selection } from '../../selection.ts';
import { IconButton } from '../../shared/IconButton.tsx';
import { useShortcuts } from '../../shared/shortcuts.ts';
import { timeScaleOf } from '../../timeline/time-scale.ts';
import { nameOf } from './graph-layout.ts';
import { marksOf } from './marks.ts';

const SPEEDS = [0.5, 1, 2, 4, 16];
/** A frame lasts as long as it really did, within these bounds. That is what squeezes idle time. */
const DWELL_MS = { graph: [900, 1500], steps: [300, 1000] } as const;

export function Transport({ selection }: { selection: Selection }): JSX.Element {
  const { model, frame } = selection;
  const { frames, isGraph } = replayOf(model);
  const last = frames.length - 1;
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const marks = useMemo(() => marksOf(model), [model]);

  useLayoutEffect(() => {
    if (!isPlaying) return;
    if (frame >= last) return setPlaying(false);
    const [shortest, longest] = DWELL_MS[isGraph ? 'graph' : 'steps'];
    const real = (frames[frame + 1]!.time ?? 0) - (frames[frame]!.time ?? 0);
    const timer = setTimeout(
      () => selection.seek(frame + 1),
      Math.max(shortest, Math.min(real, longest)) / speed,
    );
    return () => clearTimeout(timer);
  }, [isPlaying, frame, speed]);

  const jump = (to: number): void => {
    setPlaying(false);
    if (to >= 0 && to <= last) selection.seek(to);
  };
  const togglePlaying = (): void => {
    if (last === 0) return;
    // The replay opens on the failure, and from there Play should show how it came about.
    const isAtEnd =
      frame === last || (model.diagnosed >= 0 && frame === replayOf(model).frameOf(model.diagnosed));
    if (!isPlaying && isAtEnd) selection.seek(0);
    setPlaying(!isPlaying);
  };
  useShortcuts({ ' ': togglePlaying, ArrowLeft: () => jump(frame - 1), ArrowRight: () => jump(frame + 1) });

  const place = `${formatCount(frame + 1)} of ${formatCount(frames.length)}`;
  const [time, origin] = [frames[frame]!.time, model.run.start ?? frames[0]!.time];
  const isTimed = timeScaleOf(model) && time !== undefined && origin !== undefined && time >= origin;
  return (
    <div class="transport" role="group" aria-label="Replay controls">
      <IconButton
        icon="previous"
        label="Previous step"
        onClick={() => jump(frame - 1)}
        isUnavailable={frame === 0}
      />
      <IconButton
        icon={isPlaying ? 'pause' : 'play'}
        label={isPlaying ? 'Pause' : 'Play'}
        onClick={togglePlaying}
        isUnavailable={last === 0}
      />
      <IconButton
        icon="next"
        label="Next step"
        onClick={() => jump(frame + 1)}
        isUnavailable={frame === last}
      />
      <div class="scrubber" style={{ '--progress': last === 0 ? 1 : frame / last }}>
        {marks.map(({ position, look }) => (
          <i
            class={look === 'gap' ? 'mark-gap is-unfinished' : `mark is-${look}`}
            style={{ '--position': position }}
          />
        ))}
        <input
          type="range"
          aria-label="Replay position"
          aria-valuetext={`${place}: ${describeFrame(model, frame)}`}
          // With one position, the thumb still belongs at the end of the track.
          min={last === 0 ? 0 : 1}
          disabled={last === 0}
          max={frames.length}
          value={frame + 1}
          onInput={(event) => jump(event.currentTarget.valueAsNumber - 1)}
        />
      </div>
      <p class="place">
        <b>{place}</b> {isTimed && <small>+{formatDuration(time - origin)}</small>}
      </p>
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((each) => (
          <option value={each}>{each}×</option>
        ))}
      </select>
    </div>
  );
}

function describeFrame(model: RunModel, frame: number): string {
  const { run, steps } = model;
  const replay = replayOf(model);
  if (replay.isGraph) return nameOf(run.transitions[frame]!.to);
  const index = replay.frames[frame]!.step;
  const step = steps[index]!;
  return `${shortName(step)}, ${replay.phaseOf(index, frame) === 'ended' ? STATUS_WORDS[lookOf(step)] : 'started'}`;
}
