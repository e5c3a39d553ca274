/** The stretch of the time axis that is in sight, within 0 to 1. */
export interface Viewport {
  from: number;
  to: number;
}

/** Where a stretch of the axis lies in its track. What is far outside is drawn just outside. */
export function placed({ from, to }: Viewport, start: number, end = start): { left: string; width: string } {
  const percent = (position: number): number =>
    Math.max(-5, Math.min(105, (100 * (position - from)) / (to - from)));
  return { left: `${percent(start)}%`, width: `${percent(end) - percent(start)}%` };
}
