import { select } from 'd3-selection';
import 'd3-transition';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const TRAVEL_MS = 450;

/** Travels along `path` when the replay advances by one frame, and rests at its end. */
export function Marker({ path, frame }: { path: string; frame: number }): JSX.Element {
  const rail = useRef<SVGPathElement>(null);
  const dot = useRef<SVGCircleElement>(null);
  const previous = useRef(frame);

  useLayoutEffect(() => {
    const track = rail.current!;
    const length = track.getTotalLength();
    const at = (share: number): string => {
      const { x, y } = track.getPointAtLength(share * length);
      return `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
    };
    const travels = frame === previous.current + 1 && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    previous.current = frame;
    const marker = select(dot.current).attr('transform', at(travels ? 0 : 1));
    if (travels)
      marker
        .transition()
        .duration(TRAVEL_MS)
        .attrTween('transform', () => at);
    return () => void marker.interrupt();
  }, [path, frame]);

  return (
    <>
      <path ref={rail} d={path} fill="none" />
      <circle ref={dot} class="marker" r="6" />
    </>
  );
}
