/* A report shows only the start of long content, so the rest need not be held until masking. */
import { detached } from '../input/detached.ts';
import { cleanText } from './clean.ts';
import { cutEndCounted } from './cut.ts';
import { findSecrets } from './secrets/scan.ts';
import { mergeSpans, type MarkerKind } from './span.ts';

/** Characters. */
const CONTENT_SHOWN = 20_000;
/** Values that are learned later shrink the start further, and its end should stay out of sight. */
const CONTENT_HELD = 1.5 * CONTENT_SHOWN;
/** In ASCII, since the ellipsis of the final note would double the memory of the text before it. */
const NOT_HELD = /\[(\d{1,10}) characters not held\]$/;

/** The first lines of `given`, with a note of the rest. Adds to `secrets` what the whole of it names. */
export function startOf(given: string, secrets: Map<string, MarkerKind>): string {
  if (!given.includes('\n', CONTENT_HELD)) return given;
  const text = cleanText(given);
  const spans = findSecrets(text);
  let wanted = CONTENT_HELD;
  let end = text.indexOf('\n', wanted);
  for (const span of mergeSpans(spans)) {
    if (span.start > end) break;
    // It will shrink to a marker. This also moves the end out of it.
    wanted = Math.max(wanted + span.end - span.start, span.end);
    if (wanted > end) end = text.indexOf('\n', wanted);
  }
  if (end < 0) return given;
  for (const span of spans) {
    const value = span.decoded ?? text.slice(span.start, span.end);
    if (!span.onlyHere && !secrets.has(value)) secrets.set(detached(value), span.kind);
  }
  return detached(`${text.slice(0, end)}\n[${text.length - end - 1} characters not held]`);
}

/** Its note counts what `startOf` took too. */
export function cutContent(masked: string): string {
  const [note = '', notHeld = 0] = NOT_HELD.exec(masked.slice(-40)) ?? [];
  return cutEndCounted(masked.slice(0, masked.length - note.length), CONTENT_SHOWN, Number(notHeld));
}
