/** Matches a marker such as `[redacted:token#1]`, and captures its kind and number. By default any kind will do. */
export function markerPattern(kinds: readonly string[] = ['[a-z-]{1,20}']): RegExp {
  return new RegExp(String.raw`\[redacted:(${kinds.join('|')})#(\d{1,7})\]`, 'g');
}

export const ANY_MARKER = markerPattern();

/** Stands for a free-text argument. */
export const WITHHELD = '[withheld]';

/** Each report numbers its markers by itself. */
export function withoutMarkerNumbers(text: string): string {
  return text.replace(ANY_MARKER, '[redacted:$1]');
}
