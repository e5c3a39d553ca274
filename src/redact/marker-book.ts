import { increment } from '../common/collections.ts';
import { formatMarker } from './marks.ts';
import type { MarkerKind } from './span.ts';

/** Gives each masked value its marker, for good. */
export class MarkerBook {
  readonly #markers = new Map<string, string>();
  readonly #lastNumbers = new Map<MarkerKind, number>();

  /** For a marker that the input already holds. */
  reserve(kind: MarkerKind, number: number): void {
    this.#lastNumbers.set(kind, Math.max(number, this.#lastNumbers.get(kind) ?? 0));
  }

  markerFor(value: string, kind: MarkerKind): string {
    let marker = this.#markers.get(value);
    if (marker === undefined) {
      this.#markers.set(value, (marker = formatMarker(kind, increment(this.#lastNumbers, kind))));
    }
    return marker;
  }
}
