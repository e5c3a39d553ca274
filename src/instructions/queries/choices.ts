// What is worth asking about in a project.
import { unique } from '../../model/collections.ts';
import { AGENT_NAMES, type AgentName, type Context } from '../../model/snapshot.ts';
import { isInDependency, isInProject, scopeOf } from '../paths.ts';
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
  const targets = links.flatMap(({ from, condition = '' }) =>
    'fact' in from && from.fact === 'target' ? exampleOf(condition) : [],
  );
  return {
    workdirs: unique(['.', ...folders.filter(isInProject).sort()]),
    targets: unique(targets).filter(isInProject).sort(),
    commands: unique(documents.flatMap(({ command }) => command ?? [])).sort(),
  };
}

/** A path that the first glob or folder in a condition matches. */
function exampleOf(condition: string): string[] {
  const glob = condition
    .replace(/\{([^{},]*)(?:,[^{}]*)?\}/g, '$1')
    .split(/[\s,`"]+/)
    .find((word) => /[*/]|\.\w/.test(word) && !word.startsWith('!'));
  if (glob === undefined) return [];
  return [
    glob
      .replace(/^\.?\//, '')
      .replace(/(^|\/)(\*\*(\/\*)?|\*)?$/, '$1example.ts')
      .replaceAll('**/', '')
      .replace(/\*+/g, 'example'),
  ];
}
