import { claudeSessions } from './claude-code/find-session.ts';
import { codexSessions } from './codex/find-session.ts';
import { geminiSessions } from './gemini/find-session.ts';

export const SESSION_FINDERS = { claude: claudeSessions, codex: codexSessions, gemini: geminiSessions };
