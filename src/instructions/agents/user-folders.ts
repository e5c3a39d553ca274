// The folders that hold user-level files, which a variable can move out of `~`.
import type { AgentName, MovedFolder } from '../../model/snapshot.ts';
import { childOf, relative, isBelow } from '../paths.ts';

export const USER_FOLDERS = {
  claude: { usual: '~/.claude', variable: 'CLAUDE_CONFIG_DIR', rule: 'C1' },
  codex: { usual: '~/.codex', variable: 'CODEX_HOME', rule: 'X1' },
  copilot: { usual: '~/.copilot', variable: 'COPILOT_HOME', rule: 'P1' },
} satisfies Partial<Record<AgentName, unknown>>;

/** The name itself, and for a file in a moved folder the name that it would have in `~`, which tells what it is. */
export function withUsualNames(name: string, moved: readonly MovedFolder[] = []): string[] {
  const holders = moved.filter(({ path }) => isBelow(name, path));
  return [
    name,
    ...holders.map(({ agent, path }) => childOf(USER_FOLDERS[agent].usual, relative(path, name))),
  ];
}
