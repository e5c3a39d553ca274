import { fdir } from 'fdir';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { firstRecord } from '../../input/first-record.ts';
import { isInside } from '../../input/paths.ts';
import { latestFirst, type SessionFinder } from '../session-finder.ts';

export const claudeSessions: SessionFinder = {
  label: 'Claude Code',
  findNewest(project) {
    const ownFolder = project.replace(/[^A-Za-z0-9]/g, '-');
    const logs = new fdir({ maxDepth: 1 })
      .withFullPaths()
      .exclude((name) => !name.startsWith(ownFolder))
      .filter((path) => path.endsWith('.jsonl') && !basename(path).startsWith('agent-'))
      .crawl(join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'projects'))
      .sync();
    const newest = latestFirst(logs).find(({ path }) => {
      // A folder's name cannot tell `shop/old` from `shop-old`, but the log can.
      const cwd = firstRecord(path, (record) => typeof record.cwd === 'string')?.cwd as string | undefined;
      return cwd !== undefined && (basename(dirname(path)) === ownFolder || isInside(project, cwd));
    });
    return newest && { paths: [newest.path], changedAt: newest.changedAt };
  },
};
