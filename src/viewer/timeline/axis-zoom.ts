import { pointer, select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useShortcuts } from '../shared/shortcuts.ts';
import type { TimeScale } from './time-scale.ts';
import type { Viewport } from './viewport.ts';

const GREATEST_ZOOM = 1e6;

interface AxisZoom {
  viewport: Viewport;
  zoomBy: (factor: number) => void;
  fit: () => void;
  /** For the rows, where the plain wheel scrolls. */
  onWheel: (event: WheelEvent) => void;
}

/** Zooms and pans by pointer and by key. `focus` is the time that a key or button keeps in sight. */
export function useAxisZoom(
  axis: RefObject<HTMLDivElement>,
  width: number,
  scale: TimeScale,
  focus: number | undefined,
): AxisZoom {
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
    const share = focus === undefined ? NaN : (scale.positionOf(focus) - viewport.from) / span;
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

  return { viewport, zoomBy, fit, onWheel };
}
