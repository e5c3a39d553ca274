/* For local answers about instructions, which keep personal text. */
import type { Diagnostic, Snapshot } from '../model/snapshot.ts';
import { INSTRUCTIONS, SNAPSHOT, type Roles } from '../report/roles.ts';
import { forEachText, mapTexts } from '../report/walk.ts';
import type { RedactOptions } from './redact.ts';
import { ReportStrings } from './report-strings.ts';

/** The fields of an answer that hold a word of ours, or text that is masked already. */
const NOT_FROM_NAMES = new Set(
  'agent agents kind state relation provenance fact class withheld rule text'.split(' '),
);

export interface MaskedSnapshot {
  whole: Snapshot;
  /** With only the files' text masked, so that it resolves as the project does. */
  withNames: Snapshot;
  /** For whatever is made from `withNames`. */
  maskAnswer: <Answer>(answer: Answer) => Answer;
  maskPath: (path: string) => string;
}

/** `secrets` are those named by traces that are served beside it. */
export function redactSnapshot(
  snapshot: Snapshot,
  options: RedactOptions = {},
  secrets?: Iterable<string>,
): MaskedSnapshot {
  const strings = stringsOf(snapshot, SNAPSHOT, options, secrets);
  let masksNames = Boolean(options.redact?.length);
  const whole = mapTexts(snapshot, SNAPSHOT, strings.mask);
  const withNames = mapTexts(snapshot, SNAPSHOT, (text, role) => {
    const masked = strings.mask(text, role);
    if (role === 'projectText') return masked;
    masksNames ||= masked !== text;
    return text;
  });
  const maskDeeply = (value: unknown): unknown => {
    if (typeof value === 'string') return strings.mask(value, 'projectValue');
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(maskDeeply);
    return Object.fromEntries(
      Object.entries(value).map(([field, inner]) => [
        field,
        NOT_FROM_NAMES.has(field) ? inner : maskDeeply(inner),
      ]),
    );
  };
  return {
    whole,
    withNames,
    maskAnswer: (answer) => (masksNames ? (maskDeeply(answer) as typeof answer) : answer),
    maskPath: (path) => strings.mask(path, 'projectPath'),
  };
}

export function redactDiagnostics(diagnostics: Diagnostic[], options: RedactOptions = {}): Diagnostic[] {
  const roles = INSTRUCTIONS.diagnostics;
  return mapTexts(diagnostics, roles, stringsOf(diagnostics, roles, options).mask);
}

function stringsOf(
  value: unknown,
  roles: Roles,
  { redact }: RedactOptions,
  secrets: Iterable<string> = [],
): ReportStrings {
  const strings = new ReportStrings(redact);
  forEachText(value, roles, strings.study);
  for (const secret of secrets) strings.masker.known.addSecret(secret, 'secret');
  return strings;
}
