// The names that some agent looks for, and what has to be recorded about each.
import type { AgentName, MovedFolder, Settings } from '../../model/snapshot.ts';
import { withUsualNames } from '../agents/user-folders.ts';
import { baseName } from '../paths.ts';

export const STANDARD_NAMES = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md'];
export const AGENT_FOLDERS = ['.claude', '.codex', '.gemini', '.agents', '.copilot'];

/** `imports` are scanned as that agent would; `attachments` are a Claude command's. */
export type Role = `${AgentName} imports` | 'attachments' | 'budget' | 'prompt';

const place = (pattern: string, ...roles: Role[]): [RegExp, Role[]] => [
  new RegExp(`(?:^|/)${pattern}$`),
  roles,
];

const PLACES = [
  place('CLAUDE(?:\\.local)?\\.md', 'claude imports'),
  place('(?:CLAUDE|AGENTS)\\.md', 'copilot imports'),
  place('AGENTS\\.md', 'claude imports', 'budget'),
  place('AGENTS\\.override\\.md', 'budget'),
  place('GEMINI\\.md', 'gemini imports'),
  place('\\.claude/rules/.+\\.md', 'claude imports'),
  place('\\.claude/(?:commands/.+|skills/[^/]+/SKILL)\\.md', 'attachments'),
  place('\\.claude/(?:agents/.+|reviewers/[^/]+)\\.md'),
  place('\\.(?:codex|agents)/skills/.+/SKILL\\.md'),
  place('\\.gemini/skills/[^/]+/SKILL\\.md'),
  place('\\.gemini/agents/[^/]+\\.md'),
  place('\\.gemini/commands/.+\\.toml', 'prompt'),
  place('\\.cursor/rules/.+\\.mdc', 'cursor imports'),
  place('\\.cursorrules'),
  place('\\.(?:github|copilot)/copilot-instructions\\.md', 'copilot imports'),
  place('\\.(?:github|copilot)/instructions/.+\\.instructions\\.md'),
];

/** Undefined for a name that no agent looks for. */
export function rolesOf(
  name: string,
  settings: readonly Settings[],
  moved: readonly MovedFolder[],
): Role[] | undefined {
  const names = withUsualNames(name, moved);
  const matches = PLACES.filter(([pattern]) => names.some((each) => pattern.test(each))).map(
    ([, roles]) => roles,
  );
  for (const { agent, fileNames } of settings) {
    if (fileNames?.some((file) => name === file || name.endsWith(`/${file}`))) {
      matches.push([agent === 'gemini' ? 'gemini imports' : 'budget']);
    }
  }
  return matches.length > 0 ? matches.flat() : undefined;
}

export function settingsAgentOf(path: string, moved: readonly MovedFolder[]): AgentName | undefined {
  const name = withUsualNames(path, moved).at(-1)!;
  if (/(?:^|\/)\.claude\/settings(?:\.local)?\.json$/.test(name)) return 'claude';
  if (/(?:^|\/)\.gemini\/settings\.json$/.test(name)) return 'gemini';
  return /(?:^|\/)\.codex\/config\.toml$/.test(name) ? 'codex' : undefined;
}

export function isPersonalName(name: string): boolean {
  return (
    name.startsWith('~/') ||
    /\.local\.(?:md[cx]?|markdown|txt|json|toml|instructions\.md)$/i.test(baseName(name))
  );
}
