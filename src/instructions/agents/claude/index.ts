// Claude Code: rules C1 to C21.
import type { Session } from '../session.ts';
import { Commands } from './commands.ts';
import { Memory } from './memory.ts';

export function loadClaude(session: Session): void {
  const memory = new Memory(session);
  const commands = new Commands(session);
  commands.attachFiles();
  memory.loadAtStart();
  commands.listAndInvoke();
  memory.loadOnRead();
  memory.passOverTheRest();
}
