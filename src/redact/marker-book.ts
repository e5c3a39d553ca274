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
      const number = (this.#lastNumbers.get(kind) ?? 0) + 1;
      this.#lastNumbers.set(kind, number);
      this.#markers.set(value, (marker = formatMarker(kind, number)));
    }
    return marker;
  }
}
