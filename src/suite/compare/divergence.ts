import { capitalised } from '../../common/units.ts';
import type { Run, Transition } from '../../model/report.ts';
import { isPaired, type AlignedRow } from './align-steps.ts';
import {
  changedStop,
  describeBreak,
  describeChanged,
  describeSkippedCall,
  describeLaterFailure,
  describeUnpaired,
  describeReplaced,
  describeRouteChange,
  flippedAttempt,
} from './sentences.ts';
import type { RouteChange } from './routes.ts';
import type { StepNode } from './run-tree.ts';

export interface Difference {
  finding: string;
  /** An index into the aligned rows. */
  row?: number;
  /** Whether the work took another course there, as against a detail, a retry or another order. */
  isDecisive: boolean;
}

export type Explanation = Omit<Difference, 'isDecisive'>;

/** The earliest decisive difference, else the earliest of any kind. */
export function firstDifference(rows: AlignedRow[], route: RouteChange | undefined): Difference | undefined {
  const decisive = firstToEnd(rows, isDecisive);
  const moved = route && { finding: describeRouteChange(route), row: rowOfMove(rows, route) };
  if (moved && route.good && route.bad && (decisive === undefined || forksBefore(rows, route, decisive)))
    return { ...moved, isDecisive: true };
  if (decisive !== undefined)
    return { ...withLaterFailure(rows, withDetail(rows, explain(rows, decisive))), isDecisive: true };

  const row =
    firstToEnd(rows, (each) => each.type !== 'same' && !isRoutine(each)) ??
    firstToEnd(rows, (each) => each.type !== 'same');
  if (row !== undefined) return { ...explain(rows, row), isDecisive: false };
  return moved && { ...moved, isDecisive: false };
}

/** That a step with children ended otherwise says little when a detail of one of them is all there is to go on. */
function withDetail(rows: AlignedRow[], found: Explanation): Explanation {
  const row = rows[found.row!]!;
  if (!isPaired(row) || row.good!.step.status === row.bad!.step.status) return found;
  for (let at = found.row! + 1; at < rows.length && rows[at]!.depth > row.depth; at++) {
    const below = rows[at]!;
    if (below.type === 'changed' && below.changes.length > 0)
      return {
        ...found,
        finding: `${found.finding}. A detail differs before that. ${capitalised(describeChanged(below))}`,
      };
  }
  return found;
}

/** Agents part ways long before that shows, so the first call that then failed on this side alone is named too. */
function withLaterFailure(rows: AlignedRow[], found: Explanation): Explanation {
  const [first, ...later] = rows.slice(found.row);
  if (first!.bad && first!.bad.step.status !== 'ok') return found;
  const failure = later.find(
    ({ good, bad }) => good && bad && hasPassed(good) && bad.step.call && !hasPassed(bad),
  );
  return failure ? { ...found, finding: `${found.finding}. ${describeLaterFailure(failure.bad!)}` } : found;
}

function hasPassed({ step }: StepNode): boolean {
  return step.status === 'ok' && step.call?.check?.result !== 'failed';
}

/** A step ends after its children, so what it merely inherits from one is never found first. */
function firstToEnd(rows: AlignedRow[], test: (row: AlignedRow) => boolean): number | undefined {
  let found: number | undefined;
  for (const [index, row] of rows.entries()) {
    if (found !== undefined && row.depth <= rows[found]!.depth) break;
    const isInUnpairedStep = row.parent >= 0 && !isPaired(rows[row.parent]!);
    if (!isInUnpairedStep && test(row)) found = index;
  }
  return found;
}

function isDecisive(row: AlignedRow): boolean {
  if (!isPaired(row)) return !row.unpairedAs && !isRoutine(row);
  return (
    row.good!.step.status !== row.bad!.step.status ||
    flippedAttempt(row) !== undefined ||
    row.changes.some(({ good, bad }) => good && bad && (bad.type === 'stop' || bad.type === 'error'))
  );
}

/** One more response, compaction or command that did no work only accompanies whatever else changed. */
function isRoutine(row: AlignedRow): boolean {
  const { step, children } = (row.bad ?? row.good)!;
  const isRoutineType = step.type === 'model' || step.type === 'compaction' || step.kind === 'invocation';
  return !isPaired(row) && isRoutineType && step.status === 'ok' && children.length === 0;
}

/** A position seen by a query that only this run made may have been passed unseen by the other. */
export function comparableMoves(
  { transitions }: Run,
  rows: AlignedRow[],
  side: 'good' | 'bad',
): Transition[] {
  if (transitions.length === 0) return [];
  const queries = new Set(rows.filter((row) => row[side] && isRoutine(row)).map((row) => row[side]!.step.id));
  return transitions.filter(({ stepId }) => stepId === undefined || !queries.has(stepId));
}

function explain(rows: AlignedRow[], index: number): Explanation {
  const row = rows[index]!;
  if (isPaired(row)) return { finding: describeChanged(row), row: index };
  if (row.unpairedAs || row.bad) return { finding: describeUnpaired(row), row: index };

  let next: StepNode | undefined;
  for (let at = index + 1; !next && at < rows.length && rows[at]!.depth >= row.depth; at++) {
    const later = rows[at]!;
    if (later.depth > row.depth || !later.bad) continue;
    if (!later.good && isDecisive(later)) return { finding: describeReplaced(row.good!, later.bad), row: at };
    // Between an agent's calls, a response is no sign that it went on.
    if (later.good && !(row.good!.step.call && isResponse(later.bad))) next = later.bad;
  }
  // Where a step broke off with an error or stop of its own, what it did not reach is no cause.
  const parent = rows[row.parent];
  if (!next && parent?.bad) {
    if (
      !row.good!.step.call &&
      hasOwnError(parent.bad) &&
      parent.bad.step.status !== parent.good?.step.status
    )
      return { finding: describeBreak(parent.bad, row.good!), row: row.parent };
    if (changedStop(parent)) return { finding: describeChanged(parent), row: row.parent };
  }
  return {
    finding: row.good!.step.call ? describeSkippedCall(row.good!, next) : describeUnpaired(row),
    row: index,
  };
}

function isResponse({ step }: StepNode): boolean {
  return step.type === 'model' && step.status === 'ok';
}

function hasOwnError({ step }: StepNode): boolean {
  return step.status !== 'ok' && step.evidence.some((each) => each.type === 'error');
}

export function rowOfMove(rows: AlignedRow[], { good, bad }: RouteChange): number | undefined {
  const side = bad ? 'bad' : 'good';
  const stepId = (bad ?? good)?.stepId;
  const index = rows.findIndex((row) => stepId !== undefined && row[side]?.step.id === stepId);
  return index < 0 ? undefined : index;
}

/** Whether the move was made before the step of that row came to differ. */
function forksBefore(rows: AlignedRow[], route: RouteChange, index: number): boolean {
  const { event } = route.bad!;
  const row = rows[index]!;
  if (row.bad) return event <= ((row.good ? row.bad.step.lastEvent : row.bad.step.firstEvent) ?? -1);
  return route.good!.event <= (row.good!.step.firstEvent ?? -1);
}
