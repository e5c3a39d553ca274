import { fdir } from 'fdir';
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { isInside } from '../../input/paths.ts';
import { latestFirst, type SessionFinder } from '../session-finder.ts';

/** Its name ends with the start of its session's id. */
const CHAT = /^session-.*-(\w{8})\.jsonl?$/;

export const geminiSessions: SessionFinder = {
  label: 'Gemini CLI',
  findNewest(project) {
    const chats = new fdir({ maxDepth: 2 })
      .withFullPaths()
      .filter((path) => CHAT.test(basename(path)) && isOfProject(dirname(dirname(path)), project))
      .crawl(join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini', 'tmp'))
      .sync();
    const [newest] = latestFirst(chats);
    return Promise.resolve(newest && { paths: [newest.path], changedAt: newest.changedAt });
  },
};

/** They lie beside the chat, in a folder that is named after its session. */
export function subagentChatsOf(chatPath: string): string[] {
  const idStart = CHAT.exec(basename(chatPath))?.[1];
  if (idStart === undefined) return [];
  return new fdir({ maxDepth: 1 })
    .withFullPaths()
    .exclude((name) => !name.startsWith(idStart))
    .filter((path) => dirname(path) !== dirname(chatPath) && path.endsWith('.jsonl'))
    .crawl(dirname(chatPath))
    .sync()
    .sort();
}

/** Older versions name the folder by a hash of the project's path. */
function isOfProject(folder: string, project: string): boolean {
  const marker = join(folder, '.project_root');
  return existsSync(marker)
    ? isInside(project, readFileSync(marker, 'utf8').trim())
    : basename(folder) === hash('sha256', project);
}
