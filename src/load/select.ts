import { parseTime } from '../input/time.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import { InputError } from '../model/error.ts';

export interface Selection {
  /** Keep one run: its id or trace id, or `newest`. */
  run?: string;
  /** Keep the runs that began at or after this ISO 8601 time. Without a zone it is UTC. */
  since?: string;
}

/** Drops the other runs, and the files that only they came from. Damage that belongs to no run stays. */
export function selectRuns(draft: DraftReport, { run, since }: Selection): DraftReport {
  if (run === undefined && since === undefined) return draft;
  const recent = since === undefined ? draft.runs : runsSince(draft.runs, since);
  const runs = run === undefined ? recent : runsNamed(recent, run);

  const selected = new Set(runs.flatMap((each) => each.sources));
  const claimed = new Set(draft.runs.flatMap((each) => each.sources));
  const sources = draft.sources.filter(
    ({ path, problems }) => selected.has(path) || (problems.length > 0 && !claimed.has(path)),
  );
  return { sources, runs };
}

function runsSince(runs: DraftRun[], since: string): DraftRun[] {
  const earliest = parseTime(since);
  if (earliest === undefined) {
    throw new InputError(
      `Cannot read "${since}" as a time; write it like 2026-03-14 or 2026-03-14T09:30:00Z.`,
    );
  }
  const recent = runs.filter((run) => run.start !== undefined && run.start >= earliest);
  if (recent.length === 0)
    throw new InputError(`No run began at or after ${since}; the "runs" command lists them.`);
  return recent;
}

function runsNamed(runs: DraftRun[], name: string): DraftRun[] {
  const named =
    name === 'newest' ? runs.slice(0, 1) : runs.filter((run) => run.id === name || run.traceId === name);
  if (named.length === 0) throw new InputError(`No run has the id ${name}; the "runs" command lists them.`);
  return named;
}
