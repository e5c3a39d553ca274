// What is worth asking about in a project.
import { unique } from '../../model/collections.ts';
import { AGENT_NAMES, type AgentName, type Context } from '../../model/snapshot.ts';
import { childOf, isInDependency, isInProject, scopeOf } from '../paths.ts';
import type { Trigger } from '../resolution.ts';
import type { Queries } from './answers.ts';
import { type Catalog } from './catalog.ts';

/** The names that show that someone set a project up for an agent. AGENTS.md is shared, and counts for Codex. */
const OWN_FILES: Record<AgentName, RegExp> = {
  claude: /(^|\/)(CLAUDE(\.local)?\.md$|\.claude\/)/i,
  codex: /(^|\/)(AGENTS(\.override)?\.md$|\.codex\/|\.agents\/)/i,
  gemini: /(^|\/)(GEMINI\.md$|\.gemini\/)/,
  cursor: /(^|\/)(\.cursorrules$|\.cursor\/)/,
  copilot: /(^|\/)\.github\/(copilot-instructions\.md$|instructions\/)/,
};

export function agentsInUse(catalog: Catalog): AgentName[] {
  const names = [...catalog.files.keys(), ...catalog.symlinks.keys()].filter((name) => !isInDependency(name));
  const inProject = names.filter(isInProject);
  const counted = inProject.length > 0 ? inProject : names;
  return AGENT_NAMES.map((agent) => ({
    agent,
    files: counted.filter((name) => OWN_FILES[agent].test(name)).length,
  }))
    .filter(({ files }) => files > 0)
    .sort((a, b) => b.files - a.files)
    .map(({ agent }) => agent);
}

export function choices(catalog: Catalog, context: Context): ReturnType<Queries['choices']> {
  const resolutions = catalog.resolveForAll(context);
  const [{ documents, links }] = resolutions;
  const folders = resolutions
    .flatMap((resolution) => resolution.documents)
    .filter(({ kind }) => kind === 'root' || kind === 'subdirectory')
    .map(({ path, foundAs }) => scopeOf(foundAs ?? path));
  const targets = links.flatMap(({ trigger }) => (trigger ? exampleOf(trigger) : []));
  return {
    workdirs: unique(['.', ...folders.filter(isInProject).sort()]),
    targets: unique(targets).filter(isInProject).sort(),
    commands: unique(documents.flatMap(({ command }) => command ?? [])).sort(),
  };
}

/** A path in the folder that the first glob matches. */
function exampleOf({ folder, globs = ['*'] }: Trigger): string[] {
  const example = globs
    .find((glob) => !glob.startsWith('!'))
    ?.replace(/\{([^{},]*)(?:,[^{}]*)?\}/g, '$1')
    .replace(/^\.?\//, '')
    .replace(/(^|\/)(\*\*(\/\*)?|\*)?$/, '$1example.ts')
    .replaceAll('**/', '')
    .replace(/\*+/g, 'example');
  return example === undefined ? [] : [childOf(folder, example)];
}
