import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { countLeading } from '../../../common/collections.ts';
import { formatCount, formatDuration } from '../../../common/units.ts';
import { lookOf, shortName, STATUS_WORDS } from '../../../output/wording/report.ts';
import { replayOf } from '../../frames.ts';
import type { RunModel } from '../../run-model.ts';
import type { Selection } from '../../selection.ts';
import { IconButton } from '../../shared/IconButton.tsx';
import { useShortcuts } from '../../shared/shortcuts.ts';
import { timeScaleOf } from '../../timeline/time-scale.ts';
import { nameOf } from './position-name.ts';
import { marksOf } from './marks.ts';

const SPEEDS = [0.5, 1, 2, 4, 16];
/** A frame lasts as long as it really did, within these bounds. That is what squeezes idle time. */
const DWELL_MS = { graph: [900, 1500], story: [600, 1200], steps: [300, 1000] } as const;

interface Props {
  selection: Selection;
  /** The frames that playing and stepping visit, in order, if not all. */
  stops?: readonly number[];
  /** Draws a track of its own around the slider. */
  children?: (slider: JSX.Element) => JSX.Element;
}

export function Transport({ selection, stops, children }: Props): JSX.Element {
  const { model, frame, isReplaying } = selection;
  const { frames, isGraph } = replayOf(model);
  const last = frames.length - 1;
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const element = useRef<HTMLDivElement>(null);
  const stopsUpTo = (limit: number): number => countLeading(stops!.length, (at) => stops![at]! <= limit);
  const next = stops ? (stops[stopsUpTo(frame)] ?? frame + 1) : frame + 1;
  const previous = stops ? (stops[stopsUpTo(frame - 1) - 1] ?? frame - 1) : frame - 1;

  useLayoutEffect(() => {
    if (!isPlaying) return;
    if (frame >= last || !isReplaying) return setPlaying(false);
    const [shortest, longest] = DWELL_MS[isGraph ? 'graph' : stops ? 'story' : 'steps'];
    const real = (frames[next]!.time ?? 0) - (frames[frame]!.time ?? 0);
    const timer = setTimeout(() => selection.seek(next), Math.max(shortest, Math.min(real, longest)) / speed);
    return () => clearTimeout(timer);
  }, [isPlaying, isReplaying, frame, speed]);

  const jump = (to: number): void => {
    setPlaying(false);
    if (to >= 0 && to <= last) selection.seek(to);
  };
  const togglePlaying = (): void => {
    if (last === 0) return;
    // The replay opens on the failure, and from there Play should show how it came about.
    const isAtEnd = frame === last || (!isReplaying && selection.step === model.diagnosed);
    if (!isPlaying) selection.seek(isAtEnd ? 0 : frame);
    setPlaying(!isPlaying);
  };
  useShortcuts({ ArrowLeft: () => jump(previous), ArrowRight: () => jump(next) });
  // For one who reads further down the page or in a pane, Space scrolls.
  useShortcuts({ ' ': togglePlaying }, () => isPlaying || (isInSight(element.current!) && !isReading()));

  const place = `${formatCount(frame + 1)} of ${formatCount(frames.length)}`;
  const [time, origin] = [frames[frame]!.time, model.run.start ?? frames[0]!.time];
  const isTimed = timeScaleOf(model) && time !== undefined && origin !== undefined && time >= origin;
  const slider = (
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
  );
  return (
    <div
      ref={element}
      class="transport"
      style={{ '--frames': frames.length }}
      role="group"
      aria-label="Replay controls"
    >
      <IconButton
        icon="previous"
        label="Previous step"
        onClick={() => jump(previous)}
        isUnavailable={frame === 0}
      />
      <IconButton
        icon={isPlaying ? 'pause' : 'play'}
        label={isPlaying ? 'Pause' : 'Play'}
        onClick={togglePlaying}
        isUnavailable={last === 0}
      />
      <IconButton icon="next" label="Next step" onClick={() => jump(next)} isUnavailable={frame === last} />
      {children ? (
        children(slider)
      ) : (
        <Scrubber {...{ model, slider }} progress={last === 0 ? 1 : frame / last} />
      )}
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

function Scrubber({
  model,
  progress,
  slider,
}: {
  model: RunModel;
  progress: number;
  slider: JSX.Element;
}): JSX.Element {
  const marks = useMemo(() => marksOf(model), [model]);
  return (
    <div class="scrubber" style={{ '--progress': progress }}>
      {marks.map(({ position, look }) => (
        <i
          class={look === 'gap' ? 'mark-gap is-unfinished' : `mark is-${look}`}
          style={{ '--position': position }}
        />
      ))}
      {slider}
    </div>
  );
}

function isInSight(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

function isReading(): boolean {
  const pane = document.activeElement?.closest('.flow-list, .inspector-body, .run-notes');
  return !!pane && pane.scrollHeight > pane.clientHeight;
}

function describeFrame(model: RunModel, frame: number): string {
  const { run, steps } = model;
  const replay = replayOf(model);
  if (replay.isGraph) return nameOf(run.transitions[frame]!.to);
  const index = replay.frames[frame]!.step;
  const step = steps[index]!;
  return `${shortName(step)}, ${replay.phaseOf(index, frame) === 'ended' ? STATUS_WORDS[lookOf(step)] : 'started'}`;
}
