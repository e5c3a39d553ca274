import type { AgentName, Snapshot } from '../../model/snapshot.ts';
import { AGENT_NAMES } from '../agent-names.ts';
import { isInDependency, isInProject } from '../paths.ts';

/** The names that show that someone set a project up for an agent. AGENTS.md is shared, and counts for Codex. */
const OWN_FILES: Record<AgentName, RegExp> = {
  claude: /(^|\/)(CLAUDE(\.local)?\.md$|\.claude\/)/i,
  codex: /(^|\/)(AGENTS(\.override)?\.md$|\.codex\/|\.agents\/)/i,
  gemini: /(^|\/)(GEMINI\.md$|\.gemini\/)/,
  cursor: /(^|\/)(\.cursorrules$|\.cursor\/)/,
  copilot: /(^|\/)\.github\/(copilot-instructions\.md$|instructions\/)/,
};

/** The best provided first. */
export function agentsInUse({ files, symlinks }: Snapshot): AgentName[] {
  const names = [...files, ...symlinks].map(({ path }) => path).filter((name) => !isInDependency(name));
  const inProject = names.filter(isInProject);
  const counted = inProject.length > 0 ? inProject : names;
  return AGENT_NAMES.map((agent) => ({
    agent,
    count: counted.filter((name) => OWN_FILES[agent].test(name)).length,
  }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .map(({ agent }) => agent);
}
