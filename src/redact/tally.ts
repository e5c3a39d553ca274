/* The counts that a report discloses. They come from its final data, so a stored report gives the same. */
import { countEach, increment } from '../common/collections.ts';
import type { ContentKind, Evidence } from '../model/evidence.ts';
import type { Redaction, ReportData, Tally } from '../model/report.ts';
import { compareText } from '../report/order.ts';
import type { Roles } from '../report/roles.ts';
import { forEachText } from '../report/walk.ts';
import { formatMarker, markersIn, type Marker } from './marks.ts';

export function markersOf(part: unknown, roles: Roles): Marker[] {
  const markers: Marker[] = [];
  forEachText(part, roles, (text) => {
    for (const marker of markersIn(text)) markers.push(marker);
  });
  return markers;
}

export function countMasked(markers: readonly Marker[]): Tally[] {
  const distinct = new Map(markers.map(({ kind, number }) => [formatMarker(kind, number), kind]));
  return sorted(countEach(distinct.values())).map(([name, count]) => ({ name, count }));
}

export function countWithheld({
  runs,
  instructions,
}: Pick<ReportData, 'runs' | 'instructions'>): Redaction['withheld'] {
  const counts = new Map<ContentKind, number>();

  const addAll = ({ evidence }: { evidence: Evidence[] }): void => {
    for (const item of evidence) if (item.type === 'withheld') increment(counts, item.kind);
  };
  for (const run of runs) {
    addAll(run);
    run.steps.forEach(addAll);
  }
  for (const file of instructions?.snapshot.files ?? [])
    if (file.privacy && file.text === undefined) increment(counts, 'private file');
  return sorted(counts).map(([kind, count]) => ({ kind, count }));
}

function sorted<Key extends string>(counts: Map<Key, number>): [Key, number][] {
  return [...counts].sort(([a], [b]) => compareText(a, b));
}
