// What a report may hold of a private file.
import { groupBy } from '../../common/collections.ts';
import type { FrontMatter, Import, InstructionFile, Settings, Snapshot } from '../../model/snapshot.ts';

/** Where front matter decides what is loaded, and so has to stay: a rule's globs, and a skill's or subagent's name. */
const SCOPED = /(?:^|\/)\.\w+\/(?:rules|instructions)\//;
const NAMED =
  /(?:^|\/)\.(?:\w+\/(?:skills\/[^/]+\/SKILL|agents\/[^/]+)|claude\/agents\/.+|(?:agents|codex)\/skills\/.+\/SKILL)\.md$/;
const CONFIGURED = /(?:^|\/)\.\w+\/(?:rules|commands|skills|agents|instructions)\//;

/** Drops the words of each private file, and keeps the facts that the resolver reads. */
export function withholdPrivateText(snapshot: Snapshot): Snapshot {
  const links = groupBy(snapshot.symlinks, ({ target }) => target);
  const namesOf = ({ path }: InstructionFile): string[] => [
    path,
    ...(links.get(path) ?? []).map((link) => link.path),
  ];
  return {
    ...snapshot,
    files: snapshot.files.map((file) => (file.privacy ? withoutWords(file, namesOf(file)) : file)),
    settings: snapshot.settings.map((settings) => (settings.privacy ? withoutPatterns(settings) : settings)),
  };
}

function withoutWords(
  { text, problems, imports, frontMatter, ...facts }: InstructionFile,
  names: readonly string[],
): InstructionFile {
  const found = imports
    ?.filter(({ outcome }) => outcome === 'found')
    .map(({ written, ...rest }): Import => rest);
  return {
    ...facts,
    references: [],
    ...(found && { imports: found }),
    ...(frontMatter &&
      names.some((name) => CONFIGURED.test(name)) && { frontMatter: decidingPart(frontMatter, names) }),
  };
}

function decidingPart(
  { name, paths, globs, applyTo, ...flags }: FrontMatter,
  names: readonly string[],
): FrontMatter {
  const isScoped = names.some((path) => SCOPED.test(path));
  return {
    ...flags,
    keys: [],
    ...(name !== undefined && names.some((path) => NAMED.test(path)) && { name }),
    ...(isScoped && { ...(paths && { paths }), ...(globs && { globs }), ...(applyTo && { applyTo }) }),
  };
}

function withoutPatterns({ problems, excludes, ...facts }: Settings): Settings {
  return { ...facts, ...(excludes && { excludes: excludes.map(({ pattern, ...rest }) => rest) }) };
}
