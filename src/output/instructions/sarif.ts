import { DIAGNOSTIC_KINDS } from '../../instructions/diagnostics/kinds.ts';
import { isInProject } from '../../instructions/paths.ts';
import type { Diagnostic } from '../../model/snapshot.ts';
import { VERSION } from '../../version.ts';
import { toJson } from '../json.ts';

/** SARIF 2.1.0. Paths are relative to the project's root, as GitHub code scanning expects. */
export function diagnosticsAsSarif(diagnostics: readonly Diagnostic[]): string {
  const rules = Object.entries(DIAGNOSTIC_KINDS).map(([id, { severity, description }]) => ({
    id,
    shortDescription: { text: description },
    fullDescription: { text: description },
    help: { text: description },
    defaultConfiguration: { level: severity },
  }));
  const log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'render-trace-report', version: VERSION, rules } },
        results: diagnostics.map(resultOf),
      },
    ],
  };
  return toJson(log, 2);
}

function resultOf({ code, severity, path, line = 1, message, fix, agents }: Diagnostic): object {
  const uri = path.toWellFormed().split('/').map(encodeURIComponent).join('/');
  const text = fix ? `${message} ${fix}` : message;
  // A relative URI would name a file in the repository, and an absolute one the machine.
  const location = isInProject(path)
    ? { physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }
    : { logicalLocations: [{ fullyQualifiedName: path, kind: 'resource' }] };
  return {
    ruleId: code,
    level: severity,
    message: { text: asPlainText(isInProject(path) ? text : `${path}:${line}: ${text}`) },
    locations: [location],
    properties: agents && { agents },
  };
}

/** In a SARIF message, square brackets make a link and braces a placeholder. */
function asPlainText(text: string): string {
  return text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}
