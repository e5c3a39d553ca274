import type { DiagnosticDraft } from './kinds.ts';
import { isOwn, type CheckedProject } from './project.ts';

/** Excluded on purpose, or reported as too large or switched off. */
const OTHER_RULES = new Set(['C17', 'C21', 'X9']);
const SETTINGS_FOLDER = /(?:^|\/)\.(?:gemini|codex)\/[^/]+$/;

export function* findNeverActive({
  snapshot,
  documents,
  outOfReach,
  views,
}: CheckedProject): Iterable<DiagnosticDraft> {
  const linked = new Set(snapshot.files.flatMap(({ references }) => references.map(({ target }) => target)));
  for (const { path, spans, nearMiss, problems } of snapshot.files) {
    // A near miss or broken syntax is reported as such, with a better fix.
    if (!isOwn(path) || spans.length === 0 || nearMiss || problems || outOfReach.has(path)) continue;
    // Other agents take such a folder for any other, and send the file only to work on the settings there.
    const rulings = (documents.get(path) ?? []).filter(
      ({ kind, state }) => !(SETTINGS_FOLDER.test(path) && kind === 'subdirectory' && state === 'on demand'),
    );
    if (!rulings.every(({ state, rule }) => state === 'never' && !OTHER_RULES.has(rule))) continue;
    const entry = rulings.find(({ isEntry }) => isEntry);
    if (!entry || (entry.kind === 'reviewer' && linked.has(path))) continue;
    const agents = views.filter((view) => view.documents.has(path)).map(({ agent }) => agent);
    const { reason, fix = 'Remove it.' } = entry.verdict;
    yield {
      code: 'never-active',
      path,
      message: `Never sent: ${reason}`,
      fix,
      ...(agents.length > 0 && { agents }),
    };
  }
}
