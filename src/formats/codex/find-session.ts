import { fdir } from 'fdir';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { firstRecord } from '../../input/first-record.ts';
import { isInside } from '../../input/paths.ts';
import { latestFirst, type SessionFinder } from '../session-finder.ts';

interface Meta {
  id?: unknown;
  cwd?: unknown;
  parent_thread_id?: unknown;
  source?: { subagent?: { thread_spawn?: { parent_thread_id?: unknown } } } | null;
}

export const codexSessions: SessionFinder = {
  label: 'Codex',
  findNewest(project) {
    const rollouts = new fdir()
      .withFullPaths()
      .filter((path) => /^rollout-.*\.jsonl$/.test(basename(path)))
      .crawl(join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'sessions'))
      .sync();
    const threads = latestFirst(rollouts).map((file) => {
      const meta = (firstRecord(file.path, () => true)?.payload ?? {}) as Meta;
      const subagent = meta.source?.subagent;
      const parent = meta.parent_thread_id ?? subagent?.thread_spawn?.parent_thread_id;
      return { ...file, id: meta.id, cwd: meta.cwd, parent, isRoot: !parent && !subagent };
    });
    const root = threads.find(
      ({ isRoot, cwd }) => isRoot && typeof cwd === 'string' && isInside(project, cwd),
    );
    if (!root) return undefined;

    // A set visits what is added during the loop, so this reaches subagents of subagents.
    const family = new Set([root]);
    for (const { id } of family) {
      for (const thread of threads) if (thread.parent && thread.parent === id) family.add(thread);
    }
    return { paths: [...family].map(({ path }) => path), changedAt: root.changedAt };
  },
};
