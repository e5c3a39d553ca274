/* For local answers about instructions, which keep personal text. */
import type { Diagnostic, Snapshot } from '../model/snapshot.ts';
import { INSTRUCTIONS, SNAPSHOT, type Roles } from '../report/roles.ts';
import { forEachText, mapTexts } from '../report/walk.ts';
import type { RedactOptions } from './redact.ts';
import { ReportStrings } from './report-strings.ts';

/** `secrets` are those named by traces that are served beside it. */
export function redactSnapshot(
  snapshot: Snapshot,
  options: RedactOptions = {},
  secrets?: Iterable<string>,
): Snapshot {
  return redactAlone(snapshot, SNAPSHOT, options, secrets);
}

export function redactDiagnostics(diagnostics: Diagnostic[], options: RedactOptions = {}): Diagnostic[] {
  return redactAlone(diagnostics, INSTRUCTIONS.diagnostics, options);
}

function redactAlone<T>(
  value: T,
  roles: Roles,
  { redact }: RedactOptions,
  secrets: Iterable<string> = [],
): T {
  const strings = new ReportStrings(redact);
  forEachText(value, roles, strings.study);
  for (const secret of secrets) strings.masker.known.addSecret(secret, 'secret');
  return mapTexts(value, roles, strings.mask);
}
