import type { Wire } from './layout.ts';

export const LABEL = { width: 58, height: 26 };
/** With more edges, only those in effect and bundles carry their words. */
const MOST_LABELS = 14;

/** The edges whose words fit without covering another's. The rest show theirs when pointed at. */
export function wiresToLabel(wires: readonly Wire[]): Wire[] {
  const isTelling = ({ edge }: Wire): boolean => edge.matched || (edge.bundle?.count ?? 0) > 1;
  const candidates = wires.filter(isTelling);
  if (wires.length <= MOST_LABELS) candidates.push(...wires.filter((wire) => !isTelling(wire)));
  const chosen: Wire[] = [];
  for (const wire of candidates) {
    const overlaps = ({ label }: Wire): boolean =>
      Math.abs(label.x - wire.label.x) < LABEL.width && Math.abs(label.y - wire.label.y) < LABEL.height - 4;
    if (!chosen.some(overlaps)) chosen.push(wire);
  }
  return chosen;
}
