import { cleanText } from './clean.ts';
import { KnownValues } from './secrets/known-values.ts';
import { MarkerBook } from './marker-book.ts';
import { markersIn, outsideMarks } from './marks.ts';
import { findSecrets } from './secrets/scan.ts';
import { mergeSpans, replaceSpans, type Span } from './span.ts';

/** Each marker can uncover one more match, so a crafted text could take as many rounds as it has words. */
const EXACT_ROUNDS = 4;

/** Masks cleaned text. Let it `study` every text before it masks any, since a secret may be named late. */
export class Masker {
  readonly known = new KnownValues();

  constructor(
    customTexts: readonly string[] = [],
    private readonly markers = new MarkerBook(),
    private readonly findByRule: (text: string) => readonly Span[] = findSecrets,
  ) {
    for (const text of customTexts) this.known.addText(text, 'custom');
  }

  /** Learns the secrets and the marker numbers in `text`. */
  study(text: string, isSecretAnywhere?: (value: string) => boolean): void {
    for (const { kind, number } of markersIn(text)) this.markers.reserve(kind, number);
    for (const span of this.findByRule(text)) {
      const value = valueOf(text, span);
      if (!span.onlyHere && (isSecretAnywhere?.(value) ?? true)) this.known.addSecret(value, span.kind);
    }
  }

  /**
   * Masks `text` and the `extra` spans in it, then shortens it. A marker or a cut gives its neighbours a
   * new context in which a rule may match, so both repeat until the result would pass through unchanged.
   */
  redact(text: string, shorten: (masked: string) => string, extra: readonly Span[] = []): string {
    return this.#settle(text, shorten, extra, () => '');
  }

  /** A secret of several lines becomes a marker and empty lines. */
  redactKeepingLines(text: string): string {
    return this.#settle(
      text,
      (masked) => masked,
      [],
      (removed) => removed.replace(/[^\n]+/g, ''),
    );
  }

  #settle(
    text: string,
    shorten: (masked: string) => string,
    extra: readonly Span[],
    afterMarker: (removed: string) => string,
  ): string {
    let result = this.#replace(
      text,
      [...this.findByRule(text), ...this.known.find(text), ...extra],
      afterMarker,
    );
    if (result === text) result = shorten(result);
    for (let round = 1, previous = text; result !== previous; round++) {
      previous = result;
      // Identities are done: one must not be looked for inside the hash of another.
      const known = this.known.find(result).filter((span) => span.replacement === undefined);
      const spans = [...this.findByRule(result), ...known];
      result = shorten(
        this.#replace(result, round > EXACT_ROUNDS ? toTheEnd(result, spans) : spans, afterMarker),
      );
    }
    return result;
  }

  #replace(text: string, spans: readonly Span[], afterMarker: (removed: string) => string): string {
    if (spans.length === 0) return text;
    const masked = replaceSpans(
      text,
      outsideMarks(text, mergeSpans(spans)),
      (span) =>
        (span.replacement ?? this.markers.markerFor(valueOf(text, span), span.kind)) +
        afterMarker(text.slice(span.start, span.end)),
    );
    // A quote or a bounded pattern can end between the halves of a surrogate pair, or before a joiner.
    return cleanText(masked);
  }
}

function valueOf(text: string, span: Span): string {
  return span.decoded ?? text.slice(span.start, span.end);
}

/** One span from the first unmasked match to the end of the text. */
function toTheEnd(text: string, spans: readonly Span[]): Span[] {
  const [first] = outsideMarks(text, mergeSpans(spans));
  return first ? [{ start: first.start, end: text.length, kind: first.kind }] : [];
}
