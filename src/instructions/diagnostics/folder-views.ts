import { groupBy, unique } from '../../common/collections.ts';
import type { AgentName, InstructionFile } from '../../model/snapshot.ts';
import { folderOf, isInProject, scopeOf } from '../paths.ts';
import { resolve } from '../resolve.ts';
import { isOwn, viewOf, type CheckedProject, type View } from './project.ts';

export interface FolderView extends View {
  workdir: string;
}

/** The project's folders that hold a wanted file. */
export function foldersWith(
  project: CheckedProject,
  isWanted: (name: string, file: InstructionFile) => boolean,
): string[] {
  return namesIn(project)
    .filter(({ path, file }) => isOwn(path) && isWanted(path, file))
    .map(({ path }) => homeOf(path));
}

/** Only a file that Codex may take has its lines measured. */
export function foldersForCodex(project: CheckedProject): string[] {
  return foldersWith(project, (_, { lineBytes }) => lineBytes !== undefined);
}

/**
 * The agent started in the root and in each of `workdirs`, parents first. Each is given only the files
 * on the way down to its folder and their imports, since the whole snapshot each time is quadratic.
 */
export function viewsByFolder(
  project: CheckedProject,
  agent: AgentName,
  workdirs: readonly string[],
): FolderView[] {
  const { snapshot, files } = project;
  const byFolder = groupBy(namesIn(project), ({ path }) => (isInProject(path) ? scopeOf(path) : '.'));
  const settings = groupBy(snapshot.settings, ({ path }) =>
    isInProject(path) ? folderOf(folderOf(path)) : '.',
  );

  return unique(['.', ...workdirs.toSorted()]).map((workdir) => {
    const folders = [workdir];
    while (folders[0] !== '.') folders.unshift(folderOf(folders[0]!));
    const near = folders.flatMap((folder) => byFolder.get(folder) ?? []);
    const symlinks = near.filter(({ path, target }) => path !== target);
    const kept = new Set(near.map(({ file }) => file));
    for (const { imports = [] } of kept) {
      for (const found of imports) {
        const file = found.agent === agent ? files.get(found.target ?? '') : undefined;
        if (file) kept.add(file);
        if (file && found.foundAs) symlinks.push({ path: found.foundAs, target: file.path, file });
      }
    }
    const part = {
      ...snapshot,
      files: [...kept],
      symlinks,
      settings: folders.flatMap((folder) => settings.get(folder) ?? []),
    };
    return { ...viewOf(resolve(part, { agent, workdir })), workdir };
  });
}

/** Each file under its own name, and under those of its symlinks. */
function namesIn({
  snapshot,
  files,
}: CheckedProject): { path: string; target: string; file: InstructionFile }[] {
  return [...snapshot.files.map(({ path }) => ({ path, target: path })), ...snapshot.symlinks].flatMap(
    ({ path, target = '' }) => (files.has(target) ? [{ path, target, file: files.get(target)! }] : []),
  );
}

function homeOf(path: string): string {
  return folderOf(path.replace(/(?<=^|\/)\.claude\/(?=[^/]+$)/, ''));
}
