/* What a served page and its server say to each other. Both come from one build, so none of this is a promise. */
import type { ReportPatch } from './patch.ts';

export const LIVE_ROUTES = {
  /** Server-sent `LiveMessage`s after `?revision=`. A `status` comes first. */
  stream: '/page/stream',
  /** A `LiveState` as JSON. */
  state: '/page/state',
  /** POST: reads every input again. */
  refresh: '/page/refresh',
  /** The file that the command would write, as a download. */
  save: '/report.html',
} as const;

export interface LiveState {
  /** Differs between two servers too, so that a page notices a restart. */
  revision: string;
  /** As in a report file; see embedding.ts. */
  blocks: string[];
}

export type LiveMessage =
  | { type: 'patch'; revision: string; patch: ReportPatch }
  /** The page's revision cannot be patched, so it fetches the state. */
  | { type: 'reset' }
  | ({ type: 'status' } & LiveStatus);

export interface LiveStatus {
  /** An instruction file changed, and has not been read again yet. */
  isStale: boolean;
  /** Masked sentences: a path that is waited for, or an input that cannot be read. */
  notes: string[];
  /** A URL with `{path}` and `{line}` in it, and the folders that instruction paths start from. */
  editor?: { link: string; root: string; home?: string };
}
