import { fdir } from 'fdir';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { firstFound } from '../../input/first-record.ts';
import { isInside } from '../../input/paths.ts';
import { latestFirst, type SessionFinder } from '../session-finder.ts';

/** Claude Code cuts a longer name here, and adds a hash that differs between its builds. */
const LONGEST_NAME = 200;

export const claudeSessions: SessionFinder = {
  label: 'Claude Code',
  async findNewest(project) {
    const ownFolder = project.replace(/[^A-Za-z0-9]/g, '-');
    const logs = new fdir({ maxDepth: 1 })
      .withFullPaths()
      .exclude((name) => !name.startsWith(ownFolder.slice(0, LONGEST_NAME)))
      .filter((path) => path.endsWith('.jsonl') && !basename(path).startsWith('agent-'))
      .crawl(join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'projects'))
      .sync();
    for (const { path, changedAt } of latestFirst(logs)) {
      // A folder's name cannot tell `shop/old` from `shop-old`, but the log can.
      const cwd = await firstFound(path, ({ cwd }) => (typeof cwd === 'string' ? cwd : undefined));
      if (cwd !== undefined && (basename(dirname(path)) === ownFolder || isInside(project, cwd)))
        return { paths: [path], changedAt };
    }
    return undefined;
  },
};
