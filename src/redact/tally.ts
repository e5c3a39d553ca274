/* The counts that a report discloses. They come from its final data, so a stored report gives the same. */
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
  const counts = new Map<string, number>();
  for (const kind of distinct.values()) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return sorted(counts).map(([name, count]) => ({ name, count }));
}

export function countWithheld({
  runs,
  instructions,
}: Pick<ReportData, 'runs' | 'instructions'>): Redaction['withheld'] {
  const counts = new Map<ContentKind, number>();
  const add = (kind: ContentKind): unknown => counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const addAll = ({ evidence }: { evidence: Evidence[] }): void => {
    for (const item of evidence) if (item.type === 'withheld') add(item.kind);
  };
  for (const run of runs) {
    addAll(run);
    run.steps.forEach(addAll);
  }
  for (const file of instructions?.snapshot.files ?? [])
    if (file.privacy && file.text === undefined) add('private file');
  return sorted(counts).map(([kind, count]) => ({ kind, count }));
}

function sorted<Key extends string>(counts: Map<Key, number>): [Key, number][] {
  return [...counts].sort(([a], [b]) => compareText(a, b));
}
