// Claude Code: rules C1 to C21.
import type { Launch } from '../launch.ts';
import { Commands } from './commands.ts';
import { Memory } from './memory.ts';

export function loadClaude(launch: Launch): void {
  const memory = new Memory(launch);
  const commands = new Commands(launch);
  commands.attachFiles();
  memory.loadAtStart();
  commands.listAndInvoke();
  memory.loadOnRead();
  memory.passOverTheRest();
}
