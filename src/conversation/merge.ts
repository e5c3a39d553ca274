/* One run can be recorded twice: as a stream and as a log, or by a harness and by the agent inside it. */
import { groupBy, sum, unique } from '../common/collections.ts';
import type { Remark } from '../input/source-log.ts';
import type { DraftRun } from '../model/draft.ts';
import type { Step } from '../model/report.ts';
import { compareText } from '../report/order.ts';
import { lacksResult, statusOf } from './endings.ts';
import { withGradedOutcome } from './trial.ts';

interface Records {
  runs: DraftRun[];
  remarks: Remark[];
}

/** What one record does not show is no loss if another shows it, so this also takes remarks back. */
export function oneRunEach(byFormat: readonly Records[]): Records {
  const runs = byFormat.flatMap((each) => each.runs);
  const kinds = new Map(
    byFormat.flatMap((each, format) => each.runs.map((run) => [run, `${format} ${hasSteps(run)}`])),
  );
  const merged = new Map<DraftRun, DraftRun | undefined>();
  /** Those whose steps are left out, and those whose end another record supplies. */
  const [leftOut, ended] = [new Set<DraftRun>(), new Set<DraftRun>()];
  const merge = (rich: DraftRun, wholes: DraftRun[], parts: DraftRun[] = []): DraftRun => {
    const result = parts.reduce(withSourcesOf, wholes.reduce(filledFrom, rich));
    merged.set(rich, result);
    for (const run of [...wholes, ...parts]) {
      merged.set(run, undefined);
      leftOut.add(run);
    }
    if (wholes.some((other) => closes(other, rich))) ended.add(rich);
    return result;
  };

  // Within one format, runs that share a session are parts of it, or have a placeholder for an id.
  const bySession = [...groupBy(runs, (run) => run.traceId ?? run.id).values()].flatMap((same) => {
    if (same.length === 1) return same;
    const [own = [], ...others] = [...groupBy(same.toSorted(richestFirst), (run) => kinds.get(run)).values()];
    const holds = (kind: DraftRun[]): boolean =>
      kind.length === 1 || (sum(kind.map(callsOf)) <= callsOf(own[0]!) && kind.every(({ trial }) => !trial));
    if (own.length > 1 || !others.every(holds)) return same;
    const [wholes, parts] = [
      others.filter((kind) => kind.length === 1),
      others.filter((kind) => kind.length > 1),
    ];
    return merge(own[0]!, wholes.flat(), parts.flat());
  });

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
  for (const [trial, inside] of groupBy(bySession, trialAround)) {
    if (!trial || inside.length > 1) continue;
    const [rich, other] = [trial, inside[0]].sort(richestFirst);
    merge(rich!, [other!]);
  }

  const final = (run: DraftRun | undefined): DraftRun | undefined =>
    run && merged.has(run) ? final(merged.get(run)) : run;
  const remarks = byFormat.flatMap((records) => {
    const byId = new Map<string | undefined, DraftRun>(records.runs.map((run) => [run.id, run]));
    return records.remarks.filter((remark) => {
      const run = byId.get(remark.runId);
      const isOpenEnd = 'problem' in remark && remark.problem.code === 'missing-end';
      return !run || !(leftOut.has(run) || (isOpenEnd && ended.has(run)));
    });
  });
  return { runs: runs.flatMap((run) => final(run) ?? []).map(withGradedOutcome), remarks };
}

/** Innermost first, down to the empty path. */
function foldersOf(path: string): string[] {
  const names = path.split('/');
  return names.map((_, index) => names.slice(0, -1 - index).join('/'));
}

const hasSteps = ({ lacks }: DraftRun): boolean => !lacks?.includes('steps');
const callsOf = ({ steps }: DraftRun): number => steps.filter(({ kind }) => kind === 'call').length;
const turnsOf = ({ steps }: DraftRun): Step[] =>
  steps.filter((step) => step.kind === 'turn' && !step.parentId);

function richestFirst(a: DraftRun, b: DraftRun): number {
  const results = ({ steps }: DraftRun): number =>
    steps.filter((step) => step.call && !lacksResult(step)).length;
  const lacks = (run: DraftRun): number => run.lacks?.length ?? 0;
  return (
    Number(hasSteps(b)) - Number(hasSteps(a)) ||
    callsOf(b) - callsOf(a) ||
    results(b) - results(a) ||
    lacks(a) - lacks(b) ||
    b.steps.length - a.steps.length ||
    compareText(a.sources[0]!, b.sources[0]!)
  );
}

/** A session can go on after the turns that a stream saw. Then the stream does not speak for all of it. */
function spans(other: DraftRun, rich: DraftRun): boolean {
  return other.trial !== undefined || turnsOf(other).length >= turnsOf(rich).length;
}

/** The richer record has every call, and lacks only the cause of its end. */
function closes(other: DraftRun, rich: DraftRun): boolean {
  const hasAll = hasSteps(other) && callsOf(other) === callsOf(rich) && !rich.steps.some(lacksResult);
  return hasAll && spans(other, rich) && knowledgeOfEnd(other) === CAUSE && knowledgeOfEnd(rich) < CAUSE;
}

/** The richer record's steps, with what only the other one knows of the run as a whole. */
function filledFrom(rich: DraftRun, other: DraftRun): DraftRun {
  if (!spans(other, rich)) return withSourcesOf(rich, other);
  const { key, title, isUnnamed, trial, trialFolder, test } =
    rich.trialFolder === undefined && other.trial ? other : rich;
  const isSameProducer = other.producer.name === rich.producer.name;
  // An agent's own total also has the requests that its log leaves out.
  const countsMore =
    (rich.usage?.isLowerBound || isSameProducer) &&
    other.usage &&
    !other.usage.isLowerBound &&
    other.usage.inputTokens >= (rich.usage?.inputTokens ?? 0);
  const filled = ['tokens', 'ending'];
  return {
    ...withSourcesOf(rich, other),
    ...{ key, title, isUnnamed, trial, trialFolder, test },
    ...(knowledgeOfEnd(other) > knowledgeOfEnd(rich) && endedAs(other, rich)),
    usage: countsMore || !rich.usage ? other.usage : rich.usage,
    cost: rich.cost ?? other.cost,
    start: rich.start ?? other.start,
    duration: rich.duration ?? other.duration,
    commit: rich.commit ?? other.commit,
    handedIn: rich.handedIn ?? other.handedIn,
    producer: rich.producer.version === undefined && isSameProducer ? other.producer : rich.producer,
    lacks: rich.lacks?.filter((lack) => !filled.includes(lack) || other.lacks?.includes(lack)),
    evidence: rich.evidence.concat(other.evidence.filter(({ type }) => type !== 'facts')),
  };
}

function withSourcesOf(run: DraftRun, other: DraftRun): DraftRun {
  return {
    ...run,
    sources: unique(run.sources.concat(other.sources)).sort(compareText),
    withheld: [...(run.withheld ?? []), ...(other.withheld ?? [])],
  };
}

/** The step that holds the other's error or limit comes along, as the last of the last turn. */
function endedAs({ outcome, ending, steps }: DraftRun, rich: DraftRun): Partial<DraftRun> {
  const turn = turnsOf(rich).at(-1);
  const cause = steps.find(({ id, kind, type }) => id === ending?.stepId && kind === 'step' && !type);
  const last = cause && { ...cause, id: `end-${rich.steps.length}`, parentId: turn?.id };
  return {
    outcome,
    ending: ending && { ...ending, stepId: last?.id },
    steps: rich.steps
      .map((step) => (step === turn ? { ...step, status: statusOf(ending) } : step))
      .concat(last ?? []),
  };
}

const CAUSE = 3;

/** A recorded cause says more than an answer, and that more than a log that just stops. */
function knowledgeOfEnd({ outcome, ending }: DraftRun): number {
  if (outcome === 'unknown') return 0;
  return ending ? (ending.how === 'cut-off' ? 1 : CAUSE) : 2;
}
