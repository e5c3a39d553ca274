import { select } from 'd3-selection';
import { zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { framing, type Point } from '../../shared/framing.ts';
import { graphZoom } from '../../shared/graph-zoom.ts';
import { useSize } from '../../shared/use-size.ts';
import type { Drawing } from './layout.ts';

/** A graph too small to read when whole opens larger, on the anchor, and lets the rest overflow. */
const SMALLEST_WHOLE = 0.68;
const SMALLEST_PART = 0.88;
const MARGIN = 16;

interface Camera {
  zoomBy: (factor: number) => void;
  fit: () => void;
  onWheel: (event: WheelEvent) => void;
  /** Brings what the keyboard reaches into view. */
  onFocusIn: (event: FocusEvent) => void;
}

/**
 * Moves the svg's group directly, so that a drag does not render the graph again. It frames the drawing anew
 * for another `question`, and not when an edit to a file changes the answer.
 */
export function useFreeCamera(
  svg: RefObject<SVGSVGElement>,
  drawing: Drawing,
  anchor: Point,
  question: string,
): Camera {
  const { width, height } = useSize(svg);
  const behaviour = useMemo(
    () =>
      graphZoom({ pansByOneFinger: true }).on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) =>
        svg.current?.querySelector('.drawing')?.setAttribute('transform', String(transform)),
      ),
    [],
  );
  const widthFit = Math.min((width - 2 * MARGIN) / drawing.width, 1);
  const wholeFit = Math.min((height - 2 * MARGIN) / drawing.height, widthFit);
  const frame = (scale: number): void => {
    const view = framing({ width, height }, drawing, anchor, scale, MARGIN);
    select(svg.current!).call(behaviour).call(behaviour.transform, view);
  };
  const panBy = (x: number, y: number): void => {
    const { k } = zoomTransform(svg.current!);
    behaviour.translateBy(select(svg.current!), x / k, y / k);
  };
  // A change of size alone, as when the inspector opens, keeps the reader's place.
  useLayoutEffect(
    () => frame(wholeFit >= SMALLEST_WHOLE ? wholeFit : Math.max(widthFit, SMALLEST_PART)),
    [question, width > 0],
  );

  return {
    zoomBy: (factor) => behaviour.scaleBy(select(svg.current!), factor),
    fit: () => frame(wholeFit),
    onWheel: (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      panBy(-event.deltaX, -event.deltaY);
    },
    onFocusIn: ({ target }) => {
      if (!(target instanceof Element) || !target.matches(':focus-visible')) return;
      const [view, item] = [svg.current!.getBoundingClientRect(), target.getBoundingClientRect()];
      panBy(
        Math.min(0, view.right - item.right) || Math.max(0, view.left - item.left),
        Math.min(0, view.bottom - item.bottom) || Math.max(0, view.top - item.top),
      );
    },
  };
}
