/* Each report numbers its markers from 1, so the same marker in two reports need not be the same value. */
import type { ReportData } from '../model/report.ts';
import { REPORT } from '../report/roles.ts';
import { mapTexts } from '../report/walk.ts';
import { renumberMarkers } from './marks.ts';
import type { MarkerKind } from './span.ts';
import { markersOf } from './tally.ts';

/** Hands out marker numbers to one report after another, so that no two share one. */
export class MarkerNumbers {
  readonly #last = new Map<MarkerKind, number>();

  reserve(report: ReportData): void {
    for (const { kind, number } of markersOf(report, REPORT))
      this.#last.set(kind, Math.max(number, this.#last.get(kind) ?? 0));
  }

  shift<T extends ReportData>(report: T): T {
    if (this.#last.size === 0) return report;
    return mapTexts(report, REPORT, (text) =>
      renumberMarkers(text, (kind, number) => number + (this.#last.get(kind) ?? 0)),
    );
  }
}

/** `report`, with each marker's number moved past those of its kind in `other`. */
export function withMarkersAfter<T extends ReportData>(report: T, other: ReportData): T {
  const numbers = new MarkerNumbers();
  numbers.reserve(other);
  return numbers.shift(report);
}
