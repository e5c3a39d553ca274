import type { Import, InstructionFile, Settings, Snapshot } from '../../model/snapshot.ts';
import { isInProject, isMarkdown } from '../paths.ts';
import { isPersonalName } from './places.ts';

/** `entries` are the files that agents find by themselves, each with the name that it is found by. */
export function markPrivateFiles(
  files: readonly InstructionFile[],
  entries: readonly { name: string; file: InstructionFile }[],
): void {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const personalNames = new Set(entries.filter(({ name }) => name.startsWith('~/')).map(({ file }) => file));
  // A user-level name for a project file does not hide it, unless the project is the home folder.
  const isPersonal = (file: InstructionFile): boolean =>
    isPersonalName(file.path) ||
    (personalNames.has(file) && entries.some(({ name }) => name === `~/${file.path}`));

  const shared = new Set(
    entries.filter(({ name }) => isInProject(name) && !isPersonalName(name)).map(({ file }) => file),
  );
  for (const file of shared) {
    if (isPersonal(file) || !isInProject(file.path)) continue;
    const imported = (file.imports ?? []).map(({ target, meant }) => target ?? meant);
    for (const path of [...imported, ...file.references.map(({ target }) => target)]) {
      const next = path === undefined ? undefined : byPath.get(path);
      if (next) shared.add(next);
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

/** Where a name or a glob decides what is loaded, and so has to stay. */
const READS_FRONT_MATTER = /(?:^|\/)\.\w+\/(?:rules|commands|skills|agents|instructions)\//;

/** Drops the words of each private file, and keeps the facts that the resolver reads. */
export function withholdPrivateText(snapshot: Snapshot): Snapshot {
  const configured = new Set([
    ...snapshot.files.filter(({ path }) => READS_FRONT_MATTER.test(path)).map(({ path }) => path),
    ...snapshot.symlinks.filter(({ path }) => READS_FRONT_MATTER.test(path)).map(({ target }) => target),
  ]);
  return {
    ...snapshot,
    files: snapshot.files.map((file) =>
      file.privacy ? withoutWords(file, configured.has(file.path)) : file,
    ),
    settings: snapshot.settings.map((settings) => (settings.privacy ? withoutPatterns(settings) : settings)),
  };
}

function withoutWords(
  { text, problems, imports, frontMatter, ...facts }: InstructionFile,
  isConfigured: boolean,
): InstructionFile {
  const found = imports
    ?.filter(({ outcome }) => outcome === 'found')
    .map(({ written, ...rest }): Import => rest);
  return {
    ...facts,
    references: [],
    ...(found && { imports: found }),
    ...(frontMatter && isConfigured && { frontMatter: { ...frontMatter, keys: [] } }),
  };
}

function withoutPatterns({ problems, excludes, ...facts }: Settings): Settings {
  return { ...facts, ...(excludes && { excludes: excludes.map(({ pattern, ...rest }) => rest) }) };
}
