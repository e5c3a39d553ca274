import { pointer, select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatDuration } from '../../model/units.ts';
import { describeSize } from '../../model/wording.ts';
import type { RunModel } from '../run-model.ts';
import { IconButton } from '../shared/IconButton.tsx';
import { useShortcuts } from '../shared/shortcuts.ts';
import { useSize } from '../shared/use-size.ts';
import { placed, type Viewport } from './Bars.tsx';
import type { TimeScale } from './time-scale.ts';

const PIXELS_PER_TICK = 90;
const GREATEST_ZOOM = 1e6;
const IDLE_MARKS = 30;
const LABEL_PIXELS = 30;

interface Props {
  model: RunModel;
  controls?: ComponentChildren;
  /** The replay's time. */
  now?: number;
  /** The step that zooming by key or button keeps in sight. */
  focus: number;
  children: (viewport?: Viewport) => JSX.Element;
}

/** Puts a zoomable time axis over rows of steps, where the run has times. */
export function Timeline(props: Props): JSX.Element {
  const { model, controls, children } = props;
  if (model.timeScale) return <TimedRows {...props} scale={model.timeScale} />;
  return (
    <div class="timeline">
      <div class="timeline-head">
        <div class="row-text">
          {controls}
          <small>{describeSize(model.run)} · in order; no durations were recorded</small>
        </div>
      </div>
      {children()}
    </div>
  );
}

function TimedRows({
  model,
  scale,
  controls,
  now,
  focus,
  children,
}: Props & { scale: TimeScale }): JSX.Element {
  const axis = useRef<HTMLDivElement>(null);
  const { width } = useSize(axis);
  const [viewport, setViewport] = useState<Viewport>({ from: 0, to: 1 });
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().scaleExtent([1, GREATEST_ZOOM]), []);
  const target = (): ReturnType<typeof select<HTMLDivElement, unknown>> => select(axis.current!);
  const span = viewport.to - viewport.from;

  const drawnScale = useRef(scale);
  useLayoutEffect(() => {
    if (width === 0) return;
    // Zoomed in on a run that grows, the same stretch of time stays in sight.
    const carry = (position: number): number =>
      span < 1 && drawnScale.current !== scale
        ? scale.positionOf(drawnScale.current.timeAt(position))
        : position;
    const [from, to] = [carry(viewport.from), carry(viewport.to)];
    drawnScale.current = scale;
    behaviour
      .translateExtent([
        [0, 0],
        [width, axis.current!.clientHeight],
      ])
      .on('zoom', ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) =>
        setViewport({ from: transform.invertX(0) / width, to: transform.invertX(width) / width }),
      );
    // The transform is in pixels, so a new width needs a new one for the same stretch of time.
    target()
      .call(behaviour)
      .call(
        behaviour.transform,
        to > from ? zoomIdentity.scale(1 / (to - from)).translate(-from * width, 0) : zoomIdentity,
      );
  }, [width, scale]);

  const zoomBy = (factor: number): void => {
    const start = model.steps[focus]?.start;
    const share = start === undefined ? NaN : (scale.positionOf(start) - viewport.from) / span;
    behaviour.scaleBy(target(), factor, [width * (share >= 0 && share <= 1 ? share : 0.5), 0]);
  };
  const pan = (pixels: number): void => behaviour.translateBy(target(), -pixels * span, 0);
  const fit = (): void => behaviour.transform(target(), zoomIdentity);
  useShortcuts({
    '+': () => zoomBy(2),
    '=': () => zoomBy(2),
    '-': () => zoomBy(0.5),
    0: fit,
    '<': () => pan(-width / 4),
    '>': () => pan(width / 4),
  });
  const onWheel = (event: WheelEvent): void => {
    if (event.ctrlKey || event.metaKey)
      behaviour.scaleBy(target(), 2 ** (-event.deltaY / 200), pointer(event, axis.current));
    else if (span < 1 && Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX);
    else return;
    event.preventDefault();
  };

  const ticks = scale
    .ticksBetween(viewport.from, viewport.to, Math.max(2, width / PIXELS_PER_TICK))
    .filter(({ position }) => ((viewport.to - position) / span) * width > LABEL_PIXELS);
  const isFitted = span >= 1;
  return (
    <div class="timeline has-times" onWheel={onWheel}>
      <div class="timeline-head">
        <div class="row-text">
          {controls}
          <small>{describeSize(model.run)}</small>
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
