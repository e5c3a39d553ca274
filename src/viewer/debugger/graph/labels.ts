import type { Wire } from './layout.ts';

export const LABEL = { width: 58, height: 26 };
/** With more edges, only those in effect carry their words. */
const MOST_LABELS = 14;

/** The edges whose words fit without covering another's. The rest show theirs when pointed at. */
export function wiresToLabel(wires: readonly Wire[]): Wire[] {
  const candidates = wires.filter(({ edge }) => edge.matched);
  if (wires.length <= MOST_LABELS) candidates.push(...wires.filter(({ edge }) => !edge.matched));
  const chosen: Wire[] = [];
  for (const wire of candidates) {
    const overlaps = ({ label }: Wire): boolean =>
      Math.abs(label.x - wire.label.x) < LABEL.width && Math.abs(label.y - wire.label.y) < LABEL.height - 4;
    if (!chosen.some(overlaps)) chosen.push(wire);
  }
  return chosen;
}
