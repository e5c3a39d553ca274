import Watchpack from 'watchpack';
import { load, type ReadOptions } from '../load/load.ts';
import type { LiveStatus } from '../model/live.ts';
import type { Report } from '../model/report.ts';

export interface ReportChange {
  before: Report;
  after: Report;
  instructionsChanged: boolean;
}

export type FollowStatus = Pick<LiveStatus, 'isStale' | 'notes'>;

export interface FollowMode {
  /** Where the user-level instruction files are. */
  localHome?: string;
}

/** A report that keeps up with its inputs. */
export interface LiveReport {
  readonly report: Report;
  /** One for each run, unmasked: never print them. */
  readonly recordedActors: (string | undefined)[];
  readonly status: FollowStatus;
  onChange(listener: (change: ReportChange) => void): void;
  onStatus(listener: (status: FollowStatus) => void): void;
  /** Reads everything anew. */
  refresh(): Promise<void>;
  close(): void;
}

export async function follow(
  paths: readonly string[],
  options: ReadOptions = {},
  mode: FollowMode = {},
): Promise<LiveReport> {
  const read = (): ReturnType<typeof load> =>
    load(paths, { ...options, home: mode.localHome }, { tolerant: true });
  let loaded = await read();
  const listeners: ((change: ReportChange) => void)[] = [];
  const refresh = async (): Promise<void> => {
    const before = loaded.report;
    loaded = await read().catch(() => loaded);
    const instructionsChanged = options.instructions !== undefined;
    for (const listener of listeners) listener({ before, after: loaded.report, instructionsChanged });
  };
  const watcher = new Watchpack({ aggregateTimeout: 30, ignored: /\/(?:node_modules|\.git)(?:\/|$)/ });
  watcher.watch([...paths, ...(options.instructions ? [options.instructions] : [])]);
  watcher.on('aggregated', () => void refresh());
  return {
    get report() {
      return loaded.report;
    },
    get recordedActors() {
      return loaded.recordedActors;
    },
    status: { isStale: false, notes: [] },
    onChange: (listener) => void listeners.push(listener),
    onStatus: () => {},
    refresh,
    close: () => watcher.close(),
  };
}
