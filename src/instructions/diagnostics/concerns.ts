import { folderOf, isBelow, isInProject, scopeOf } from '../paths.ts';
import type { Context } from '../../model/snapshot.ts';
import type { Resolution } from '../resolution.ts';
import type { DiagnosticDraft } from './kinds.ts';
import type { CheckedProject } from './project.ts';

/** Whether a finding is about a file that matters in one of these contexts. With none, every finding does. */
export function concernsOf(
  project: CheckedProject,
  resolutions: readonly Resolution[],
): (finding: DiagnosticDraft) => boolean {
  if (resolutions.length === 0) return () => true;
  const { context } = resolutions[0]!;
  const paths = new Set(resolutions.flatMap(startingFiles));
  for (const path of paths) {
    const { imports = [], references = [] } = project.files.get(path) ?? {};
    for (const { target, meant = target } of imports) if (meant) paths.add(meant);
    // A link to another folder's instructions does not bring them in.
    for (const { target } of references) if (target && !project.documents.has(target)) paths.add(target);
  }
  // Settings, broken symlinks and files that no agent in use knows are judged by where they lie.
  const known = new Set(resolutions.flatMap(({ documents }) => documents.map(({ path }) => path)));
  const isByPlace = (path: string): boolean =>
    !known.has(path) && (project.documents.has(path) || !project.files.has(path));
  return ({ path }) => paths.has(path) || (isByPlace(path) && isOnTheWay(path, context));
}

/** What is sent, and what lies on the way and loses or may come later. */
function startingFiles({ context, documents, links }: Resolution): string[] {
  const waitsForAFile = new Set(links.flatMap(({ trigger, to }) => (trigger ? to : [])));
  return documents.flatMap(({ path, foundAs = path, active, isEntry, command }) => {
    const isOtherTask = context.command && command && command !== context.command;
    const isForOtherFiles = context.target && waitsForAFile.has(path);
    const isCandidate = isEntry && isOnTheWay(foundAs, context);
    return active || (isCandidate && !isOtherTask && !isForOtherFiles) ? path : [];
  });
}

/** Down to the target; without one, anywhere below the working folder too. */
function isOnTheWay(path: string, { workdir, target }: Context): boolean {
  const scope = scopeOf(path);
  const leadsTo = (folder: string): boolean => folder === scope || isBelow(folder, scope);
  return (
    !isInProject(path) || leadsTo(workdir) || (target ? leadsTo(folderOf(target)) : isBelow(scope, workdir))
  );
}
