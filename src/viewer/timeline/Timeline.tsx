import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { formatDuration } from '../../common/units.ts';
import type { Selection } from '../selection.ts';
import { IconButton } from '../shared/IconButton.tsx';
import { useSize } from '../shared/use-size.ts';
import { useAxisZoom } from './axis-zoom.ts';
import { RunSize } from './RunSize.tsx';
import { timeScaleOf, type TimeScale } from './time-scale.ts';
import { placed, type Viewport } from './viewport.ts';

const PIXELS_PER_TICK = 90;
const IDLE_MARKS = 30;
const LABEL_PIXELS = 30;

interface Props {
  selection: Selection;
  controls?: ComponentChildren;
  /** The replay's time. */
  now?: number;
  children: (viewport?: Viewport) => JSX.Element;
}

/** Puts a zoomable time axis over rows of steps, where the run has times. */
export function Timeline(props: Props): JSX.Element {
  const { selection, controls, children } = props;
  const scale = timeScaleOf(selection.model);
  if (scale) return <TimedRows {...props} scale={scale} />;
  return (
    <div class="timeline">
      <div class="timeline-head">
        <div class="row-text">
          {controls}
          <small>
            <RunSize selection={selection} /> · in order; no durations were recorded
          </small>
        </div>
      </div>
      {children()}
    </div>
  );
}

function TimedRows({ selection, scale, controls, now, children }: Props & { scale: TimeScale }): JSX.Element {
  const axis = useRef<HTMLDivElement>(null);
  const { width } = useSize(axis);
  const { viewport, zoomBy, fit, onWheel } = useAxisZoom(
    axis,
    width,
    scale,
    selection.model.steps[selection.step]?.start,
  );
  const span = viewport.to - viewport.from;
  const ticks = scale
    .ticksBetween(viewport.from, viewport.to, Math.max(2, width / PIXELS_PER_TICK))
    .filter(({ position }) => ((viewport.to - position) / span) * width > LABEL_PIXELS);
  const isFitted = span >= 1;
  return (
    <div class="timeline has-times" onWheel={onWheel}>
      <div class="timeline-head">
        <div class="row-text">
          {controls}
          <small>
            <RunSize selection={selection} />
          </small>
          <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(0.5)} isUnavailable={isFitted} />
          <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(2)} />
          <IconButton icon="fit" label="Zoom to fit" onClick={fit} isUnavailable={isFitted} />
        </div>
        <div class="axis" ref={axis} aria-hidden="true" title="Scroll to zoom, drag to pan">
          {ticks.map(({ position, label }) => (
            <span class="tick" style={{ left: placed(viewport, position).left }}>
              {label}
            </span>
          ))}
          {scale
            .idleBetween(viewport.from, viewport.to)
            .slice(0, IDLE_MARKS)
            .map(({ from, to, duration }) => (
              <span
                class="idle"
                style={placed(viewport, from, to)}
                title={`Idle for ${formatDuration(duration)}, squeezed`}
              />
            ))}
          {now !== undefined && (
            <span class="playhead" style={{ left: placed(viewport, scale.positionOf(now)).left }} />
          )}
        </div>
      </div>
      {children(viewport)}
    </div>
  );
}
