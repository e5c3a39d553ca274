// The agents that the debugger models. Their rules, by the ids used here, are in docs/agents.md.
import { listWords } from '../../common/units.ts';
import type { AgentName } from '../../model/snapshot.ts';
import { loadClaude } from './claude/index.ts';
import { loadCodex } from './codex.ts';
import { loadCopilot } from './copilot.ts';
import { loadCursor } from './cursor.ts';
import { loadGemini } from './gemini.ts';
import type { Launch } from './launch.ts';

export interface Agent {
  label: string;
  checkedVersion: string;
  /** Whether the rules were seen in the agent's requests, or only read in its documentation. */
  evidence: 'observed' | 'documented';
  /** Ends the explanation of an inferred link. */
  basis: string;
  /** Records what the agent does with each file, those that it sends in the order sent. */
  load: (launch: Launch) => void;
}

function agent(
  label: string,
  checkedVersion: string,
  evidence: Agent['evidence'],
  load: Agent['load'],
): Agent {
  const basis = `${evidence === 'observed' ? 'Checked against' : 'Documented for'} ${label} ${checkedVersion}.`;
  return { label, checkedVersion, evidence, basis, load };
}

export const AGENTS: Record<AgentName, Agent> = {
  claude: agent('Claude Code', '2.1.358', 'observed', loadClaude),
  codex: agent('Codex CLI', '0.177.3', 'observed', loadCodex),
  gemini: agent('Gemini CLI', '0.72.0', 'observed', loadGemini),
  cursor: agent('Cursor', '2.2', 'documented', loadCursor),
  copilot: agent('GitHub Copilot', 'CLI 1.0.102', 'observed', loadCopilot),
};

export function nameAgents(agents: readonly AgentName[], last?: 'or'): string {
  const labels = agents.map((agent) => AGENTS[agent].label);
  return listWords(labels, last);
}
