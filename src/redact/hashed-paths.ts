import type { DraftReport } from '../model/draft.ts';
import type { Step } from '../model/report.ts';

/**
 * Replaces the paths that `paths` lists. A session's file is named by its id and every step names that file,
 * so masking would otherwise have to go through all of every step. It still finds what this leaves.
 */
export function withHashedPaths(draft: DraftReport, paths: ReadonlyMap<string, string>): DraftReport {
  if (paths.size === 0) return draft;
  // A stored report can have the hashed path already, and masking keeps the two apart.
  const taken = new Set(draft.sources.map(({ path }) => path));
  const hashed = new Map([...paths].filter(([, path]) => !taken.has(path)));
  const pathOf = (path: string): string => hashed.get(path) ?? path;
  const relocated = (step: Step): Step => {
    const { source } = step;
    const path = source && hashed.get(source.path);
    return path ? { ...step, source: { path, line: source.line } } : step;
  };
  return {
    ...draft,
    sources: draft.sources.map((source) => ({ ...source, path: pathOf(source.path) })),
    runs: draft.runs.map((run) => ({
      ...run,
      sources: run.sources.map(pathOf),
      steps: run.steps.map(relocated),
    })),
  };
}
