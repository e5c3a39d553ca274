export const MARKER_KINDS = [
  'account',
  'card',
  'cookie',
  'credential',
  'custom',
  'email',
  'host',
  'ip',
  'phone',
  'private-key',
  'prompt',
  'quote',
  'secret',
  'token',
  'url-value',
  'user',
] as const;

export type MarkerKind = (typeof MARKER_KINDS)[number];

export interface Range {
  start: number;
  end: number;
}

/** A stretch of text that must not be shown. */
export interface Span extends Range {
  kind: MarkerKind;
  /** The secret itself, where the text holds it in an encoded form. */
  decoded?: string;
  /** Masked for where it stands; the same text elsewhere is no secret. */
  onlyHere?: boolean;
  /** Shown instead of a marker. */
  replacement?: string;
}

/** Sorts spans and joins those that overlap. Of equal spans, the one listed first names the kind. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else if (span.end > last.end)
      merged[merged.length - 1] = { start: last.start, end: span.end, kind: last.kind };
  }
  return merged;
}

/** `spans` are sorted and do not overlap. */
export function replaceSpans(text: string, spans: readonly Span[], replace: (span: Span) => string): string {
  let result = '';
  let position = 0;
  for (const span of spans) {
    result += text.slice(position, span.start) + replace(span);
    position = span.end;
  }
  return result + text.slice(position);
}
