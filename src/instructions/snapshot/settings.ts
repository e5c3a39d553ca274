// Reads the few facts that bear on instructions from a settings file. Its text is never kept.
import { isAbsolute, sep } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseToml, TomlError } from 'smol-toml';
import { isMap, parseDocument } from 'yaml';
import { isInside } from '../../input/paths.ts';
import type { AgentName, InstructionFile, Settings, SyntaxProblem } from '../../model/snapshot.ts';
import { isInProject } from '../paths.ts';
import { bytesOf, type Naming, realLocation, statOf } from './disk.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import { isPersonalName } from './places.ts';

type Parsed = { values: unknown; problem?: SyntaxProblem };

const TOO_LARGE: SyntaxProblem = {
  line: 1,
  message: `The file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB, and was not read; shorten it.`,
};

export function readSettings(path: string, agent: AgentName, naming: Naming): Settings | undefined {
  const location = naming.locationOf(path);
  const isTooLarge = (statOf(location)?.size ?? 0) > MAX_FILE_BYTES;
  const bytes = isTooLarge ? Buffer.alloc(0) : bytesOf(location);
  if (!bytes) return undefined;
  const text = bytes.toString().replace(/^\uFEFF/, '');
  const { values, problem } = agent === 'codex' ? readToml(text) : readJson(text, agent === 'gemini');

  const settings: Settings = { path, agent };
  if (isPersonalName(path)) settings.privacy = 'personal';
  else if (!isInProject(naming.pathOf(realLocation(location) ?? location)))
    settings.privacy = 'outside the root';
  if (problem || isTooLarge) settings.problems = [problem ?? TOO_LARGE];

  const facts = FACTS[agent]!(values, text, naming);
  return Object.assign(
    settings,
    Object.fromEntries(Object.entries(facts).filter(([, fact]) => fact !== undefined)),
  );
}

const FACTS: Partial<
  Record<AgentName, (values: unknown, text: string, naming: Naming) => Partial<Settings>>
> = {
  claude: (values, text) => ({
    excludes: strings(at(values, 'claudeMdExcludes'))?.map((pattern) => ({
      pattern,
      line: lineAt(text, text.indexOf(JSON.stringify(pattern), text.indexOf('"claudeMdExcludes"'))),
      matches: [],
    })),
    loadsBothNames:
      at(values, 'pluginConfigs', 'agents-md@builtin', 'options', 'instructionFiles') ===
        'claude-md-and-agents-md' || undefined,
  }),
  gemini: (values) => ({
    fileNames: names(at(values, 'context', 'fileName')),
    rootMarkers: names(at(values, 'context', 'memoryBoundaryMarkers')),
  }),
  codex: (values, _, naming) => {
    const maxBytes = at(values, 'project_doc_max_bytes');
    const trusted = Object.keys(Object(at(values, 'projects')))
      .filter((folder) => at(values, 'projects', folder, 'trust_level') === 'trusted')
      .map((folder) => realLocation(folder) ?? folder)
      .filter((folder) => isInside(naming.root, folder) || isInside(folder, naming.root));
    return {
      fileNames: names(at(values, 'project_doc_fallback_filenames')),
      rootMarkers: names(at(values, 'project_root_markers')),
      maxBytes: Number.isSafeInteger(maxBytes) && Number(maxBytes) >= 0 ? Number(maxBytes) : undefined,
      trustedFolders: trusted.length > 0 ? trusted.map((folder) => naming.pathOf(folder)) : undefined,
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

/** Where the `prompt` of a Gemini command lies. */
export function readPrompt(text: string): Pick<InstructionFile, 'prompt' | 'problems'> {
  const { values, problem } = readToml(text);
  if (problem) return { problems: [problem] };
  const match = /^[ \t]*["']?prompt["']?[ \t]*=[ \t]*(?:"""[^]*?(?<!\\)"""|'''[^]*?'''|.*)/m.exec(text);
  if (typeof at(values, 'prompt') !== 'string' || !match) {
    return { problems: [{ line: 1, message: 'The command has no prompt.' }] };
  }
  return {
    prompt: { lineStart: lineAt(text, match.index), lineEnd: lineAt(text, match.index + match[0].length) },
  };
}

function readToml(text: string): Parsed {
  try {
    return { values: parseToml(text) };
  } catch (error) {
    const line = error instanceof TomlError ? error.line : 1;
    return { values: {}, problem: { line, message: 'The file is not valid TOML.' } };
  }
}

function readJson(text: string, allowsComments: boolean): Parsed {
  // A string or comment that is never closed still matches, or each later one would be tried to the end again.
  const json = allowsComments
    ? text.replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, (match) =>
        match.startsWith('"') ? match : match.replace(/[^\n]/g, ' '),
      )
    : text;
  try {
    return { values: json.trim() ? JSON.parse(json) : {} };
  } catch (error) {
    const position = Number(/at position (\d+)/.exec(String(error))?.[1] ?? faultByYaml(json));
    return { values: {}, problem: { line: lineAt(json, position), message: 'The file is not valid JSON.' } };
  }
}

/** For some faults Node gives no position. JSON is YAML, whose parser always does. */
function faultByYaml(json: string): number {
  const trailingComma = json.search(/,\s*\]/);
  if (trailingComma >= 0) return trailingComma;
  const { errors, contents } = parseDocument(json.slice(0, 20_000), { schema: 'json', logLevel: 'silent' });
  return isMap(contents) ? (errors[0]?.pos[0] ?? 0) : 0;
}

function at(values: unknown, ...keys: string[]): unknown {
  return keys.reduce<unknown>((value, key) => Object(value)[key], values);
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

function lineAt(text: string, index: number): number {
  return text.slice(0, Math.max(index, 0)).split('\n').length;
}
