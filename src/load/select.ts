import { parseTime } from '../input/time.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import { InputError } from '../common/error.ts';
import { hashedId } from '../redact/intake.ts';

export interface Selection {
  /** Keep one run: its id or trace id, or `newest`. */
  run?: string;
  /** Keep the runs that began at or after this ISO 8601 time. Without a zone it is UTC. */
  since?: string;
}

export function selectSince(draft: DraftReport, since: string | undefined): DraftReport {
  if (since === undefined) return draft;
  const earliest = parseTime(since);
  if (earliest === undefined) {
    throw new InputError(
      `Cannot read "${since}" as a time; write it like 2026-03-14 or 2026-03-14T09:30:00Z.`,
    );
  }
  // A failed test with no trace has no time, and must not vanish for that.
  const isKept = ({ start, test }: DraftRun): boolean =>
    start === undefined ? test !== undefined && !test.trace : start >= earliest;
  return narrowed(draft, draft.runs.filter(isKept));
}

export function selectRun(draft: DraftReport, name: string | undefined): DraftReport {
  if (name === undefined) return draft;
  const { runs, baseline } = draft;
  const named = runsCalled(name, runs);
  if (named.length === 0) throw new InputError(`No run has the id ${name}; the "runs" command lists them.`);
  return {
    ...narrowed(draft, named),
    baseline: baseline && { ...baseline, unpaired: [], fixed: undefined },
    untracedPasses: undefined,
    history: undefined,
  };
}

export function runsCalled(name: string, runs: readonly DraftRun[]): DraftRun[] {
  if (name === 'newest') return runs.slice(0, 1);
  // A session's id is shown hashed, but its user knows it as the agent prints it.
  const names = new Set<string | undefined>([name, hashedId(name)]);
  return runs.filter((run) => names.has(run.id) || names.has(run.traceId));
}

/** Drops the other runs, and the files that only they came from. Damage that belongs to no run stays. */
function narrowed(draft: DraftReport, runs: DraftRun[]): DraftReport {
  const selected = new Set(runs.flatMap((each) => each.sources));
  const claimed = new Set(draft.runs.flatMap((each) => each.sources));
  const sources = draft.sources.filter(
    ({ path, problems }) => selected.has(path) || (problems.length > 0 && !claimed.has(path)),
  );
  return { ...draft, sources, runs };
}
