// What a report may hold of a private file.
import { groupBy } from '../../common/collections.ts';
import type { FrontMatter, Import, InstructionFile, Settings, Snapshot } from '../../model/snapshot.ts';
import { withUsualNames } from '../agents/user-folders.ts';

/** Where front matter decides what is loaded, and so has to stay: a rule's or skill's globs, and a skill's or subagent's name. */
const SCOPED = /(?:^|\/)\.\w+\/(?:rules|instructions)\//;
const CLAUDE_SKILL = /(?:^|\/)\.claude\/skills\/[^/]+\/SKILL\.md$/;
const NAMED =
  /(?:^|\/)\.(?:\w+\/(?:skills\/[^/]+\/SKILL|agents\/[^/]+)|claude\/agents\/.+|(?:agents|codex)\/skills\/.+\/SKILL)\.md$/;
const CONFIGURED = /(?:^|\/)\.\w+\/(?:rules|commands|skills|agents|instructions)\//;

/** Drops the words of each private file, and keeps the facts that the resolver reads. */
export function withholdPrivateText(snapshot: Snapshot): Snapshot {
  const links = groupBy(snapshot.symlinks, ({ target }) => target);
  const namesOf = ({ path }: InstructionFile): string[] =>
    [path, ...(links.get(path) ?? []).map((link) => link.path)].flatMap((name) =>
      withUsualNames(name, snapshot.movedFolders),
    );
  const isNamed = (file: InstructionFile, pattern: RegExp): boolean =>
    namesOf(file).some((name) => pattern.test(name));

  // C14: what a rule imports has globs of its own.
  const byPath = new Map(snapshot.files.map((file) => [file.path, file]));
  const scoped = new Set(snapshot.files.filter((file) => isNamed(file, SCOPED)));
  for (const { imports = [] } of scoped) {
    for (const { agent, target } of imports)
      if (agent === 'claude' && target) scoped.add(byPath.get(target)!);
  }
  const withheld = (file: InstructionFile): InstructionFile => {
    const { frontMatter } = file;
    const isScoped = scoped.has(file) || isNamed(file, CLAUDE_SKILL);
    const decides = frontMatter && (isScoped || isNamed(file, CONFIGURED));
    return {
      ...withoutWords(file),
      ...(decides && { frontMatter: decidingPart(frontMatter, isScoped, isNamed(file, NAMED)) }),
    };
  };
  return {
    ...snapshot,
    files: snapshot.files.map((file) => (file.privacy ? withheld(file) : file)),
    settings: snapshot.settings.map((settings) => (settings.privacy ? withoutPatterns(settings) : settings)),
  };
}

function withoutWords({ text, problems, imports, frontMatter, ...facts }: InstructionFile): InstructionFile {
  const found = imports
    ?.filter(({ outcome }) => outcome === 'found')
    .map(({ written, ...rest }): Import => rest);
  return {
    ...facts,
    references: [],
    ...(found && { imports: found }),
  };
}

function decidingPart(
  { name, paths, globs, applyTo, ...flags }: FrontMatter,
  isScoped: boolean,
  isNamed: boolean,
): FrontMatter {
  return {
    ...flags,
    keys: [],
    ...(name !== undefined && isNamed && { name }),
    ...(isScoped && { ...(paths && { paths }), ...(globs && { globs }), ...(applyTo && { applyTo }) }),
  };
}

function withoutPatterns({ problems, excludes, ...facts }: Settings): Settings {
  return { ...facts, ...(excludes && { excludes: excludes.map(({ pattern, ...rest }) => rest) }) };
}
