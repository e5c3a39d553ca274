import type { Diagnostic, Snapshot } from '../model/snapshot.ts';
import { cleanText } from './clean.ts';
import { Masker } from './masker.ts';
import type { RedactOptions } from './redact.ts';
import { looksGenerated } from './secrets/secret-names.ts';
import { forEachString, mapStrings, type Roles } from './walk.ts';

const CLOSED_SETS = new Set(['type', 'kind', 'severity', 'privacy', 'agent', 'agents', 'outcome', 'unread']);
/** These break a line for some programs, but not in a Markdown file's line numbers. */
const FALSE_LINE_BREAKS = /[\r\v\f\x85\u2028\u2029]/g;

const roleOf: Roles = (field) => (CLOSED_SETS.has(field) ? 'closed set' : 'text');

export function studyInstructions(root: object, masker: Masker): void {
  const seen = new Set<string>();
  forEachString(root, roleOf, (text) => seen.add(text));
  // Docs are full of examples like `password: postgres`, whose value is an ordinary word elsewhere.
  for (const text of seen) masker.studyAndRemember(clean(text), looksGenerated);
}

/** Nothing is cut, and every line keeps its number. */
export function maskInstructions<T extends object>(
  root: T,
  masker: Masker,
  onMasked?: (text: string) => void,
): T {
  const results = new Map<string, string>();
  return mapStrings(root, roleOf, (text) => {
    let result = results.get(text);
    if (result === undefined) {
      results.set(text, (result = masker.redactKeepingLines(clean(text))));
      onMasked?.(result);
    }
    return result;
  });
}

/** For local answers, which keep personal text. */
export function redactSnapshot(snapshot: Snapshot, options: RedactOptions = {}): Snapshot {
  return redactAlone(snapshot, options);
}

export function redactDiagnostics(diagnostics: Diagnostic[], options: RedactOptions = {}): Diagnostic[] {
  return redactAlone(diagnostics, options);
}

function redactAlone<T extends object>(root: T, { redact }: RedactOptions): T {
  const masker = new Masker(redact);
  studyInstructions(root, masker);
  return maskInstructions(root, masker);
}

function clean(text: string): string {
  return cleanText(text.replace(FALSE_LINE_BREAKS, ' '));
}
