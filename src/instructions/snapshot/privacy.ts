// Which files are private, and why.
import type { InstructionFile } from '../../model/snapshot.ts';
import { isInDependency, isInProject, isMarkdown } from '../paths.ts';
import { isPersonalName } from './places.ts';

/** `entries` are the files that agents find by themselves, each with the name that it is found by. */
export function markPrivateFiles(
  files: readonly InstructionFile[],
  entries: readonly { name: string; file: InstructionFile }[],
  isGitIgnored: (path: string) => boolean,
): void {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const personalNames = new Set(entries.filter(({ name }) => name.startsWith('~/')).map(({ file }) => file));
  // A user-level name for a project file does not hide it, unless the project is the home folder.
  const isPersonal = (file: InstructionFile): boolean =>
    isPersonalName(file.path) ||
    isPersonalName(file.nearMiss?.spelling ?? '') ||
    (personalNames.has(file) && entries.some(({ name }) => name === `~/${file.path}`));

  const shared = new Set(
    entries.filter(({ name }) => isInProject(name) && !isPersonalName(name)).map(({ file }) => file),
  );
  // Tools write ignored instruction files for the whole team. An ignored file that is only named is someone's notes.
  const isKeptOut = (path: string): boolean =>
    isInProject(path) && !isInDependency(path) && isGitIgnored(path);
  for (const file of shared) {
    if (isPersonal(file) || !isInProject(file.path)) continue;
    const imported = (file.imports ?? []).map(({ target, meant }) => target ?? meant);
    for (const path of [...imported, ...file.references.map(({ target }) => target)]) {
      const next = path === undefined ? undefined : byPath.get(path);
      if (next && !shared.has(next) && !(isMarkdown(next.path) && isKeptOut(next.path))) shared.add(next);
    }
  }

  const ownFormat = new Set(
    entries.filter(({ name, file }) => isOwnFormat(name, file)).map(({ file }) => file),
  );
  for (const file of files) {
    if (isPersonal(file)) file.privacy = 'personal';
    else if (!isInProject(file.path)) file.privacy = 'outside the root';
    else if (!shared.has(file)) file.privacy = 'personal';
    else if (!isMarkdown(file.path) && !ownFormat.has(file)) file.privacy = 'not Markdown';
  }
}

/** A Gemini command is TOML, and an instruction file all the same. */
function isOwnFormat(name: string, { path }: InstructionFile): boolean {
  return name === path && /(?:^|\/)\.gemini\/commands\/.+\.toml$/.test(path);
}
