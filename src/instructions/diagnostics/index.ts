import type { Diagnostic, Snapshot } from '../../model/snapshot.ts';

/** What is wrong with a project's instruction files. `paths` lists the project's files. */
export function diagnose(snapshot: Snapshot, paths: readonly string[]): Diagnostic[] {
  const existing = new Set(paths);
  return snapshot.files.flatMap(({ path, references }) =>
    references
      .filter(({ kind, written, target }) => kind === 'link' && !target && !existing.has(written))
      .map(({ line, written }): Diagnostic => {
        const message = `Links to ${written}, which does not exist.`;
        return { code: 'missing-reference', severity: 'warning', path, line, message };
      }),
  );
}
