import { fdir } from 'fdir';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { firstFound } from '../../input/first-record.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import { isInside, unpackedName } from '../../input/paths.ts';
import { latestFirst, type SessionFinder } from '../session-finder.ts';

interface Meta {
  id?: unknown;
  cwd?: unknown;
  parent_thread_id?: unknown;
  source?: { subagent?: { thread_spawn?: { parent_thread_id?: unknown } } } | null;
}

const FOLDERS = ['sessions', 'archived_sessions'];
const ROLLOUT = /^rollout-.*\.jsonl(?:\.zst)?$/;
const STATED_FOLDER = /^\s*<environment_context>[^]*?(?:<cwd>|Current working directory: )([^<\n]+)/;

export const codexSessions: SessionFinder = {
  label: 'Codex',
  async findNewest(project) {
    const threads = [];
    for (const file of latestFirst(rollouts())) {
      const meta = (await firstFound(file.path, metaIn)) ?? {};
      const subagent = meta.source?.subagent;
      const parent = meta.parent_thread_id ?? subagent?.thread_spawn?.parent_thread_id;
      threads.push({ ...file, id: meta.id, cwd: meta.cwd, parent, isRoot: !parent && !subagent });
    }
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

/** While Codex packs or resumes a rollout, there are two of it, and the plain one is whole. */
function rollouts(): string[] {
  const home = process.env.CODEX_HOME || join(homedir(), '.codex');
  const search = new fdir().withFullPaths().filter((path) => ROLLOUT.test(basename(path)));
  const all = new Set(FOLDERS.flatMap((folder) => search.crawl(join(home, folder)).sync()));
  return [...all].filter((path) => path === unpackedName(path) || !all.has(unpackedName(path)));
}

/** The oldest layout has no such record, and tells its folder only to the model. */
function metaIn({ payload, content }: JsonObject): Meta | undefined {
  if (isObject(payload)) return payload;
  for (const part of Array.isArray(content) ? content : []) {
    const cwd = isObject(part) && typeof part.text === 'string' && STATED_FOLDER.exec(part.text)?.[1];
    if (cwd) return { cwd };
  }
  return undefined;
}
