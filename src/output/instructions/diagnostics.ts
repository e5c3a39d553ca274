import { AGENT_NAMES } from '../../instructions/agent-names.ts';
import { describeDiagnostics } from '../wording/instructions.ts';
import type { Diagnostic } from '../../model/snapshot.ts';
import { plural } from '../../common/units.ts';
import { describeLocation } from '../wording/report.ts';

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
export function diagnosticsAsText(
  diagnostics: readonly Diagnostic[],
  filesChecked: number,
  isNarrowed = false,
): string {
  const total =
    filesChecked === 0 && diagnostics.length === 0
      ? 'No instruction files found.'
      : `Checked ${isNarrowed ? 'the files that matter in this context' : plural(filesChecked, 'file')}: ${diagnostics.length > 0 ? describeDiagnostics(diagnostics) : 'no problems'}.`;
  return `${[...diagnostics.map(entryOf), total].join('\n\n')}\n`;
}

export function entryOf(diagnostic: Diagnostic): string {
  const { severity, code, message, fix, agents = AGENT_NAMES } = diagnostic;
  const scope = agents.length < AGENT_NAMES.length ? `  (${agents.join(', ')})` : '';
  const lines = [`${describeLocation(diagnostic)}  ${severity}  ${code}${scope}`, message];
  return [...lines, ...(fix ? [`Fix: ${fix}`] : [])].join('\n  ');
}
