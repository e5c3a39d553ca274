import { basename, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Watchpack from 'watchpack';
import { SKIPPED_FOLDERS } from '../../input/find-files.ts';
import { lookAt } from './disk.ts';

/** None needs to exist, and each may be a file or a link. */
export interface WatchedPaths {
  /** Watched to any depth. */
  trees: readonly string[];
  /** Watched without their subfolders. */
  entries: readonly string[];
}

export type Change = 'added' | 'edited' | 'removed';

const LIMIT_NOTE =
  "Some folders are only checked every few seconds, because the system's limit on watched folders is reached. Name fewer folders, or raise the limit (fs.inotify.max_user_watches on Linux).";

/** Says which paths change, as the system reports them. */
export class Watcher {
  readonly #trees: Watch;
  readonly #entries: Watch;

  constructor(onChange: (path: string, change: Change) => void, onTrouble: () => void) {
    this.#trees = new Watch(undefined, onChange, onTrouble);
    this.#entries = new Watch(0, onChange, onTrouble);
  }

  get notes(): string[] {
    return [...new Set([...this.#trees.notes, ...this.#entries.notes])];
  }

  /** True if the watch has moved: what changed in the new places before now was not reported. */
  async watch({ trees, entries }: WatchedPaths): Promise<boolean> {
    const moved = await Promise.all([this.#trees.watch(trees), this.#entries.watch(entries)]);
    return moved.includes(true);
  }

  close(): void {
    this.#trees.close();
    this.#entries.close();
  }
}

class Watch {
  readonly #watchpack: InstanceType<typeof Watchpack>;
  readonly #errors = new Set<string>();
  #plan = planFor([]);
  #onReady?: () => void;
  #isClosed = false;

  constructor(
    depth: number | undefined,
    onChange: (path: string, change: Change) => void,
    onTrouble: () => void,
  ) {
    const isNamed = (path: string): boolean => this.#plan.directories.includes(path);
    this.#watchpack = new Watchpack({
      depth,
      ignored: (path) => SKIPPED_FOLDERS.has(basename(path)) && !isNamed(path),
    })
      .on('change', (path, _time, _why, kind) =>
        onChange(path, kind?.startsWith('unlink') ? 'removed' : kind?.startsWith('add') ? 'added' : 'edited'),
      )
      .on('remove', (path) => onChange(path, 'removed'))
      .on('ready', () => this.#onReady?.())
      .on('error', (error) => {
        const reason = (error as NodeJS.ErrnoException).code ?? 'an unknown error';
        this.#errors.add(`A folder cannot be watched (${reason}); refresh to see its changes.`);
        onTrouble();
      });
  }

  get notes(): string[] {
    // At the limit, watchpack emits nothing and polls the folders that are left.
    const folders = [...this.#watchpack.watcherManager.directoryWatchers.values()];
    const isAtLimit = folders.some(({ polledWatching, options }) => polledWatching && !options.poll);
    return [...this.#errors, ...(isAtLimit ? [LIMIT_NOTE] : [])];
  }

  async watch(places: readonly string[]): Promise<boolean> {
    const plan = planFor(places);
    if (this.#isClosed || isDeepStrictEqual(plan, this.#plan)) return false;
    this.#plan = plan;
    await new Promise<void>((ready) => {
      this.#onReady = ready;
      this.#watchpack.watch(plan);
    });
    return true;
  }

  close(): void {
    this.#isClosed = true;
    this.#watchpack.close();
    this.#onReady?.();
  }
}

/** A link is watched as itself, and where it leads. */
function planFor(places: readonly string[]): Record<'files' | 'directories' | 'missing', string[]> {
  const plan = { files: [] as string[], directories: [] as string[], missing: [] as string[] };
  for (const place of new Set(places.map((path) => resolve(path)))) {
    const seen = lookAt(place);
    if (seen) plan[seen.stats.isDirectory() ? 'directories' : 'files'].push(seen.realPath);
    if (seen?.realPath !== place) plan.missing.push(place);
  }
  return plan;
}
