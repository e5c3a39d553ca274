import { zoomIdentity, type ZoomTransform } from 'd3-zoom';

export interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

/** Centres a drawing that fits the view. One that overflows is centred on `focus`, as far as its edges allow. */
export function framing(
  view: Size,
  drawing: Size,
  focus: Point,
  scale: number,
  margin: number,
): ZoomTransform {
  const offset = (room: number, size: number, centre: number): number => {
    const spare = room - size * scale;
    return Math.round(
      spare >= 0 ? spare / 2 : Math.max(spare - margin, Math.min(room / 2 - centre * scale, margin)),
    );
  };
  return zoomIdentity
    .translate(offset(view.width, drawing.width, focus.x), offset(view.height, drawing.height, focus.y))
    .scale(scale);
}
