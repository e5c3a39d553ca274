/* One run can be recorded twice: as a stream and as a log, or by a harness and by the agent inside it. */
import { groupBy, unique } from '../common/collections.ts';
import type { DraftRun } from '../model/draft.ts';
import { compareText } from '../report/order.ts';
import { withGradedOutcome } from './trial.ts';

export function oneRunEach(runsByFormat: readonly DraftRun[][]): DraftRun[] {
  const runs = runsByFormat.flat();
  const formats = new Map(runsByFormat.flatMap((ofFormat, format) => ofFormat.map((run) => [run, format])));
  const merged = new Map<DraftRun, DraftRun | undefined>();
  const merge = (same: DraftRun[]): DraftRun => {
    const result = same.toSorted(richestFirst).reduce(filledFrom);
    same.forEach((run, index) => merged.set(run, index === 0 ? result : undefined));
    return result;
  };

  // Within one format, runs that share a session are parts of it, or have a placeholder for an id.
  const bySession = [...groupBy(runs, (run) => run.traceId ?? run.id).values()].flatMap((same) =>
    same.length > 1 && unique(same.map((run) => formats.get(run))).length === same.length
      ? merge(same)
      : same,
  );

  const trials = new Map(
    bySession.flatMap((run) => (run.trialFolder === undefined ? [] : [[run.trialFolder, run]])),
  );
  const trialAround = (run: DraftRun): DraftRun | undefined =>
    run.trialFolder === undefined && trials.size > 0
      ? foldersOf(run.sources[0] ?? '')
          .map((folder) => trials.get(folder))
          .find(Boolean)
      : undefined;
  // Of several sessions in a trial's folder, none is known to be the trial's own.
  for (const [trial, inside] of groupBy(bySession, trialAround))
    if (trial && inside.length === 1) merge([trial, inside[0]]);

  const final = (run: DraftRun | undefined): DraftRun | undefined =>
    run && merged.has(run) ? final(merged.get(run)) : run;
  return runs.flatMap((run) => final(run) ?? []).map(withGradedOutcome);
}

/** Innermost first, down to the empty path. */
function foldersOf(path: string): string[] {
  const names = path.split('/');
  return names.map((_, index) => names.slice(0, -1 - index).join('/'));
}

function richestFirst(a: DraftRun, b: DraftRun): number {
  const calls = ({ steps }: DraftRun): number => steps.filter(({ kind }) => kind === 'call').length;
  const lacks = (run: DraftRun): number => run.lacks?.length ?? 0;
  return (
    calls(b) - calls(a) ||
    lacks(a) - lacks(b) ||
    b.steps.length - a.steps.length ||
    compareText(a.sources[0]!, b.sources[0]!)
  );
}

/** The richer record's steps, with what only the other one knows of the run as a whole. */
function filledFrom(rich: DraftRun, other: DraftRun): DraftRun {
  const { key, title, isUnnamed, trial, trialFolder, test } =
    rich.trialFolder === undefined && other.trial ? other : rich;
  const takesEnding = knowledgeOfEnd(other) > knowledgeOfEnd(rich);
  const usage = rich.usage?.isLowerBound || !rich.usage ? (other.usage ?? rich.usage) : rich.usage;
  const filled = ['tokens', 'ending'];
  return {
    ...rich,
    ...{ key, title, isUnnamed, trial, trialFolder, test },
    ...(takesEnding && {
      outcome: other.outcome,
      ending: other.ending && { ...other.ending, stepId: undefined },
    }),
    usage,
    cost: rich.cost ?? other.cost,
    start: rich.start ?? other.start,
    duration: rich.duration ?? other.duration,
    commit: rich.commit ?? other.commit,
    handedIn: rich.handedIn ?? other.handedIn,
    producer:
      rich.producer.version === undefined && other.producer.name === rich.producer.name
        ? other.producer
        : rich.producer,
    lacks: rich.lacks?.filter((lack) => !filled.includes(lack) || other.lacks?.includes(lack)),
    sources: unique(rich.sources.concat(other.sources)).sort(compareText),
    evidence: rich.evidence.concat(other.evidence.filter(({ type }) => type !== 'facts')),
    withheld: [...(rich.withheld ?? []), ...(other.withheld ?? [])],
  };
}

/** A recorded cause says more than an answer, and that more than a log that just stops. */
function knowledgeOfEnd({ outcome, ending }: DraftRun): number {
  if (outcome === 'unknown') return 0;
  return ending ? (ending.how === 'cut-off' ? 1 : 3) : 2;
}
