// Names that look meant for an agent, but that it does not look for.
import type { AgentName, NearMiss } from '../../model/snapshot.ts';
import { baseName, childOf, folderOf } from '../paths.ts';

interface Mistake {
  pattern: RegExp;
  /** A replacement for the part that `pattern` matches. */
  spelling: string;
  agents: AgentName[];
  rule: string;
  reason: string;
}

const mistake = (
  agent: AgentName,
  rule: string,
  pattern: string,
  spelling: string,
  reason: string,
): Mistake => ({
  pattern: new RegExp(`(?<=^|/)${pattern}$`, 'i'),
  spelling,
  agents: [agent],
  rule,
  reason,
});

const SKILL_REASON = 'A skill is a folder that holds a file named exactly SKILL.md.';
const skillMistakes = (agent: AgentName, rule: string, folders: string): Mistake[] => [
  mistake(agent, rule, `(\\.(?:${folders})/skills/[^/]+)/skill\\.md`, '$1/SKILL.md', SKILL_REASON),
  mistake(agent, rule, `(\\.(?:${folders})/skills/[^/]+)\\.md`, '$1/SKILL.md', SKILL_REASON),
];

// prettier-ignore
const MISTAKES: Mistake[] = [
  mistake('claude', 'C8', '(\\.claude/rules/.+)\\.(?:md|mdc|mdx|markdown|txt)', '$1.md', 'A rule must end in .md, in lower case.'),
  mistake('claude', 'C8', '\\.claude/rule/(.+)\\.md', '.claude/rules/$1.md', 'The folder must be named rules.'),
  mistake('claude', 'C18', '\\.claude/(command|agent|skill)/(.+\\.md)', '.claude/$1s/$2', 'The name of the folder must be plural.'),
  mistake('claude', 'C18', '(\\.claude/(?:commands|agents)/.+)\\.(?:md|mdc|markdown)', '$1.md', 'It must end in .md, in lower case.'),
  ...skillMistakes('claude', 'C18', 'claude'),
  ...skillMistakes('codex', 'X8', 'codex|agents'),
  ...skillMistakes('gemini', 'G11', 'gemini'),
  mistake('gemini', 'G10', '(\\.gemini/commands/.+)\\.md', '$1.toml', 'A command must be a TOML file with a prompt.'),
  mistake('cursor', 'U2', '(\\.cursor/rules/.+)\\.(?:md|mdc|markdown|txt)', '$1.mdc', 'A rule must end in .mdc.'),
  mistake('cursor', 'U1', '\\.cursor/(?:rule/)?([^/]+)\\.mdc', '.cursor/rules/$1.mdc', 'A rule must lie in the .cursor/rules folder.'),
  mistake('cursor', 'U3', '(?:\\.cursor[-_]?rules?(?:\\.md|\\.txt)?|cursorrules)', '.cursorrules', 'The name must be exactly .cursorrules.'),
  mistake('copilot', 'P2', '(\\.github/instructions/.+?)(?:[.-]instructions?)?\\.md', '$1.instructions.md', 'The name must end in .instructions.md.'),
  mistake('copilot', 'P2', '\\.github/([^/]+\\.instructions\\.md)', '.github/instructions/$1', 'It must lie in .github/instructions.'),
  mistake('copilot', 'P1', '(?:\\.github/)?copilot[-_]instructions?\\.md', '.github/copilot-instructions.md', 'Copilot looks only for .github/copilot-instructions.md.'),
];

const MAIN_NAMES: [RegExp, string, AgentName[], string][] = [
  [/^\.?claude\.(?:md|markdown|txt)$/i, 'CLAUDE.md', ['claude'], 'C3'],
  [/^claude[._-]local\.md$/i, 'CLAUDE.local.md', ['claude'], 'C3'],
  [/^agents?\.(?:md|markdown|txt)$/i, 'AGENTS.md', ['codex', 'claude', 'cursor', 'copilot'], 'X3'],
  [/^agents[._-]override\.md$/i, 'AGENTS.override.md', ['codex'], 'X3'],
  [/^gemini\.(?:md|markdown|txt)$/i, 'GEMINI.md', ['gemini'], 'G2'],
];

/** Spares a large project's source files the patterns above. */
const WORTH_A_LOOK = /(?:\.(?:md[cx]?|markdown|txt)|rules?)$/i;

const DOCUMENTATION =
  /(?:^|\/)(?:docs?|documentation|content|pages|posts|blog|wiki|guides?|prompts?|templates?|skills)\//i;

/** `hasOtherPages` says whether a folder holds Markdown beside its README and instruction files. */
export function nearMissOf(name: string, hasOtherPages: (folder: string) => boolean): NearMiss | undefined {
  if (!WORTH_A_LOOK.test(name)) return undefined;
  const [folder, base] = [folderOf(name), baseName(name)];
  if (/^readme\./i.test(base)) return undefined;
  for (const { pattern, spelling, ...rest } of MISTAKES) {
    if (!pattern.test(name)) continue;
    const corrected = name.replace(pattern, spelling);
    return corrected === name ? undefined : { ...rest, spelling: corrected };
  }
  if (base === 'AGENTS.local.md') {
    const reason = 'No agent looks for AGENTS.local.md.';
    return {
      agents: ['codex', 'claude'],
      rule: 'X3',
      reason,
      spelling: childOf(folder, 'AGENTS.override.md'),
    };
  }

  const match = MAIN_NAMES.find(([pattern]) => pattern.test(base));
  if (!match) return undefined;
  // A page about Gemini or about agents has such a name too, and lies among other pages.
  const isPage =
    folder !== '.' && !/^[A-Z]{2}/.test(base) && (DOCUMENTATION.test(name) || hasOtherPages(folder));
  if (isPage) return undefined;
  const [, exact, agents, rule] = match;
  return { agents, rule, reason: `The name must be exactly ${exact}.`, spelling: childOf(folder, exact) };
}

export function isPageName(base: string): boolean {
  return (
    /\.mdx?$/i.test(base) &&
    !/^(?:readme|changelog|license|contributing)\./i.test(base) &&
    !MAIN_NAMES.some(([pattern]) => pattern.test(base))
  );
}
