import { zoom, type ZoomBehavior } from 'd3-zoom';

const SCALES: [number, number] = [0.05, 3];
/** A press that slips by no more pixels than this is still a click. */
const CLICK_SLIP = 4;

/** Pans by a drag, and zooms by a pinch or Ctrl and the wheel. A double click is left to the nodes. */
export function graphZoom({
  pansByOneFinger,
}: {
  pansByOneFinger: boolean;
}): ZoomBehavior<SVGSVGElement, unknown> {
  return zoom<SVGSVGElement, unknown>()
    .scaleExtent(SCALES)
    .clickDistance(CLICK_SLIP)
    .filter(({ type, ctrlKey, button, touches }: MouseEvent & Partial<TouchEvent>) => {
      if (type === 'wheel') return ctrlKey;
      return type !== 'dblclick' && !button && (pansByOneFinger || touches?.length !== 1);
    });
}
