import { statSync } from 'node:fs';
import { compareText } from '../report/order.ts';

export interface FoundSession {
  /** The root log, then those of its subagents that would not be found from it. */
  paths: string[];
  changedAt: number;
}

/** Knows where one agent keeps its logs. */
export interface SessionFinder {
  label: string;
  /** The newest root session that ran in `project` or below it. */
  findNewest(project: string): Promise<FoundSession | undefined>;
}

export function latestFirst(paths: readonly string[]): { path: string; changedAt: number }[] {
  return paths
    .map((path) => ({ path, changedAt: statSync(path).mtimeMs }))
    .sort((a, b) => b.changedAt - a.changedAt || compareText(b.path, a.path));
}
