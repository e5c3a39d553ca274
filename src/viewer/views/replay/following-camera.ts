import { select } from 'd3-selection';
import type { D3ZoomEvent, ZoomTransform } from 'd3-zoom';
import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { framing } from '../../shared/framing.ts';
import { graphZoom } from '../../shared/graph-zoom.ts';
import { useSize } from '../../shared/use-size.ts';
import type { GraphLayout, GraphNode } from './graph-layout.ts';

/** Below this, names cannot be read, so the view follows the current node and lets the rest overflow. */
const SMALLEST_FIT = 0.72;
const LARGEST_FIT = 1.1;
const MARGIN = 10;

interface Camera {
  transform: string;
  /** By the reader, with a drag, a pinch or Ctrl and the wheel. */
  isMoved: boolean;
  reset: () => void;
}

/** Keeps the current node in view as the replay steps. */
export function useFollowingCamera(
  svg: RefObject<SVGSVGElement>,
  layout: GraphLayout,
  focus: GraphNode,
  frame: number,
): Camera {
  const { width, height } = useSize(svg);
  const [moved, setMoved] = useState<ZoomTransform>();
  const behaviour = useMemo(
    () =>
      graphZoom({ pansByOneFinger: false }).on('zoom', (event: D3ZoomEvent<SVGSVGElement, unknown>) =>
        setMoved(event.sourceEvent ? event.transform : undefined),
      ),
    [],
  );

  const fit = Math.min((width - 2 * MARGIN) / layout.width, (height - 2 * MARGIN) / layout.height);
  const scale = Math.max(SMALLEST_FIT, Math.min(fit, LARGEST_FIT));
  const framed = framing({ width, height }, layout, focus, scale, MARGIN);
  const reset = (): void => void select(svg.current!).call(behaviour).call(behaviour.transform, framed);
  // Only a step of the replay takes the reader's own view away: not a graph that grew, nor a pane that was resized.
  const drawnFrame = useRef(frame);
  const hasStepped = drawnFrame.current !== frame;
  drawnFrame.current = frame;
  useLayoutEffect(() => void ((hasStepped || !moved) && reset()), [layout, String(framed)]);

  return { transform: String(moved ?? framed), isMoved: moved !== undefined, reset };
}
