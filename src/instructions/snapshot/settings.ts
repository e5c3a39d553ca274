// Reads the few facts that bear on instructions from a settings file. Its text is never kept.
import { isAbsolute, sep } from 'node:path';
import picomatch from 'picomatch';
import { isInside } from '../../input/paths.ts';
import type { AgentName, ReadingProblem, Settings } from '../../model/snapshot.ts';
import { isInProject } from '../paths.ts';
import { isText, type Naming } from './disk.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { isPersonalName } from './places.ts';
import { type Parsed, parseJson, parseToml } from './syntax.ts';

export function readSettings(path: string, agent: AgentName, naming: Naming): Settings | undefined {
  const location = naming.locationOf(path);
  const parsed = parseFile(location, agent, naming);
  if (!parsed) return undefined;

  const settings: Settings = { path, agent };
  if (isPersonalName(path)) settings.privacy = 'personal';
  else if (!isInProject(naming.pathOf(naming.disk.realLocation(location) ?? location)))
    settings.privacy = 'outside the root';
  if (parsed.problem) settings.problems = [parsed.problem];

  const facts = FACTS[agent]!(parsed, naming);
  return Object.assign(
    settings,
    Object.fromEntries(Object.entries(facts).filter(([, fact]) => fact !== undefined)),
  );
}

function parseFile(location: string, agent: AgentName, naming: Naming): Parsed | undefined {
  if ((naming.disk.statOf(location)?.size ?? 0) > MAX_FILE_BYTES) {
    const message = `The file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB, and was not read.`;
    return { problem: { kind: 'limit', line: 1, message } };
  }
  const bytes = naming.disk.bytesOf(location);
  if (!bytes) return undefined;
  if (!isText(bytes))
    return { problem: { kind: 'encoding', line: 1, message: 'The file is not UTF-8 text.' } };
  const text = new TextDecoder().decode(bytes);
  const parsed =
    agent === 'codex' ? parseToml(text) : parseJson(text, { allowsComments: agent === 'gemini' });
  return { problem: wrongType(parsed.values, agent, text), ...parsed };
}

/** Such as a number in quotes, which would leave the default in force without a word. */
function wrongType(values: unknown, agent: AgentName, text: string): ReadingProblem | undefined {
  for (const [name, { read, expected }] of Object.entries(TYPES[agent]!)) {
    const keys = name.split('.');
    const value = at(values, ...keys) ?? undefined;
    if (value === undefined || read(value) !== undefined) continue;
    const line = text.split('\n').findIndex((content) => content.includes(keys.at(-1)!)) + 1;
    return { line: line || 1, message: `${name} must be ${expected}.` };
  }
  return undefined;
}

const LIST = { read: strings, expected: 'a list of strings' };
const COUNT = { read: count, expected: 'a whole number, without quotes' };

const TYPES: Partial<Record<AgentName, Record<string, typeof LIST | typeof COUNT>>> = {
  claude: { claudeMdExcludes: LIST },
  gemini: { 'context.fileName': LIST, 'context.memoryBoundaryMarkers': LIST },
  codex: { project_doc_fallback_filenames: LIST, project_root_markers: LIST, project_doc_max_bytes: COUNT },
};

const FACTS: Partial<Record<AgentName, (parsed: Parsed, naming: Naming) => Partial<Settings>>> = {
  claude: ({ values, lineOf }) => ({
    excludes: strings(at(values, 'claudeMdExcludes'))?.map((pattern) => ({
      pattern,
      line: lineOf?.('claudeMdExcludes', pattern) ?? 1,
      matches: [],
    })),
    loadsBothNames:
      at(values, 'pluginConfigs', 'agents-md@builtin', 'options', 'instructionFiles') ===
        'claude-md-and-agents-md' || undefined,
  }),
  gemini: ({ values }) => ({
    fileNames: names(at(values, 'context', 'fileName')),
    rootMarkers: names(at(values, 'context', 'memoryBoundaryMarkers')),
  }),
  codex: ({ values }, naming) => {
    const foldersMarked = (level: string): string[] | undefined => {
      const folders = Object.keys(Object(at(values, 'projects')))
        .filter((folder) => at(values, 'projects', folder, 'trust_level') === level)
        .map((folder) => naming.disk.realLocation(folder) ?? folder)
        .filter((folder) => isInside(naming.root, folder) || isInside(folder, naming.root));
      return folders.length > 0 ? folders.map((folder) => naming.pathOf(folder)) : undefined;
    };
    return {
      fileNames: names(at(values, 'project_doc_fallback_filenames'))?.filter((name) => !name.includes('/')),
      rootMarkers: names(at(values, 'project_root_markers')),
      maxBytes: count(at(values, 'project_doc_max_bytes')),
      trustedFolders: foldersMarked('trusted'),
      untrustedFolders: foldersMarked('untrusted'),
    };
  },
};

/** C17 matches absolute paths, which a snapshot does not hold. So the matches are recorded instead. */
export function withExcludesMatched(settings: Settings, names: readonly string[], naming: Naming): Settings {
  if (!settings.excludes) return settings;
  const excludes = settings.excludes.map(({ pattern = '', line }) => {
    const isMatch =
      pattern && pattern.length < 1_000 ? picomatch(pattern, { dot: true }) : (): boolean => false;
    const matches = names.filter((name) => isMatch(naming.locationOf(name).replaceAll(sep, '/')));
    return isAbsolute(pattern) ? { line, matches } : { pattern, line, matches };
  });
  return { ...settings, excludes };
}

function at(values: unknown, ...keys: string[]): unknown {
  return keys.reduce<unknown>((value, key) => Object(value)[key], values);
}

function count(value: unknown): number | undefined {
  return Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : undefined;
}

function strings(value: unknown): string[] | undefined {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : undefined;
}

function names(value: unknown): string[] | undefined {
  return strings(value)
    ?.map((name) => name.trim())
    .filter((name) => name && !isAbsolute(name) && !name.includes('..'));
}
