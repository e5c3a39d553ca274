import { AGENT_NAMES, type Diagnostic } from '../../model/snapshot.ts';
import { listWords, plural } from '../../model/units.ts';
import { describeLocation } from '../../model/wording.ts';

export interface DiagnosticSummary {
  errors: number;
  warnings: number;
  notes: number;
}

export function summarizeDiagnostics(diagnostics: readonly Diagnostic[]): DiagnosticSummary {
  const count = (wanted: Diagnostic['severity']): number =>
    diagnostics.filter(({ severity }) => severity === wanted).length;
  return { errors: count('error'), warnings: count('warning'), notes: count('note') };
}

/** Each entry opens with `path:line`, which terminals and editors make a link. */
export function diagnosticsAsText(diagnostics: readonly Diagnostic[], filesChecked: number): string {
  const { errors, warnings, notes } = summarizeDiagnostics(diagnostics);
  const counts = [
    errors > 0 && plural(errors, 'error'),
    warnings > 0 && plural(warnings, 'warning'),
    notes > 0 && plural(notes, 'note'),
  ].filter((words) => words !== false);
  const total =
    filesChecked === 0 && counts.length === 0
      ? 'No instruction files found.'
      : `Checked ${plural(filesChecked, 'file')}: ${listWords(counts) || 'no problems'}.`;
  return `${[...diagnostics.map(entryOf), total].join('\n\n')}\n`;
}

function entryOf(diagnostic: Diagnostic): string {
  const { severity, code, message, fix, agents = AGENT_NAMES } = diagnostic;
  const scope = agents.length < AGENT_NAMES.length ? `  (${agents.join(', ')})` : '';
  const lines = [`${describeLocation(diagnostic)}  ${severity}  ${code}${scope}`, message];
  return [...lines, ...(fix ? [`Fix: ${fix}`] : [])].join('\n  ');
}
