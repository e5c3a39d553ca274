import { append } from '../../common/collections.ts';
import type { ComparedStep } from '../../model/comparison.ts';
import { matchSequences, type Pair } from './match-sequences.ts';
import { haveOtherMessages, isSameText } from './stable-text.ts';
import type { StepNode, RunTree } from './run-tree.ts';
import { changedTraits, comparedSummary, type TraitChange } from './traits.ts';

/** How many paired siblings away a step's other try may be; a model's response often lies between. */
const RETRY_REACH = 3;

export interface AlignedRow {
  type: ComparedStep['type'];
  depth: number;
  /** The index of the row above it; -1 for a root. */
  parent: number;
  good?: StepNode;
  bad?: StepNode;
  changes: TraitChange[];
  /** Why a step on one side alone is no new piece of work. */
  unpairedAs?: 'retry' | 'moved';
}

export interface Alignment {
  /** Depth first. */
  rows: AlignedRow[];
  isApproximate: boolean;
}

export function alignSteps(good: RunTree, bad: RunTree): Alignment {
  const rows: AlignedRow[] = [];
  const pending: AlignedRow[] = [];
  let isApproximate = false;

  function queue(pairs: Pair<StepNode>[], parent: number): void {
    const depth = parent < 0 ? 0 : rows[parent]!.depth + 1;
    const siblings = pairs.map((pair): AlignedRow => ({ depth, parent, ...pair, ...differenceOf(pair) }));
    markRetriesAndMoves(siblings);
    for (const sibling of siblings.reverse()) pending.push(sibling);
  }

  function match(goodNodes: StepNode[] = [], badNodes: StepNode[] = []): Pair<StepNode>[] {
    const matching = matchSequences(goodNodes, badNodes, weigh);
    isApproximate ||= matching.isApproximate;
    return matching.pairs;
  }

  // The runs are a pair, so steps that each stand for a whole run are one too, whatever their keys.
  const areWhole = [good, bad].every(({ roots }) => roots.length === 1 && roots[0]!.children.length > 0);
  queue(areWhole ? [{ good: good.roots[0]!, bad: bad.roots[0] }] : match(good.roots, bad.roots), -1);
  for (let row = pending.pop(); row; row = pending.pop()) {
    rows.push(row);
    queue(match(row.good?.children, row.bad?.children), rows.length - 1);
  }
  return { rows, isApproximate };
}

export function isPaired(row: AlignedRow): boolean {
  return row.good !== undefined && row.bad !== undefined;
}

function weigh(good: StepNode, bad: StepNode): number {
  const status = good.step.status === bad.step.status ? 1 : 0;
  // Responses all look alike, so they go where the calls leave room.
  if (good.step.type === 'model' && good.children.length + bad.children.length === 0) return 1 + status;
  // A check before an edit and one after it ask different questions, so the edits line up first.
  const edit = isEdit(good) ? 4 : 0;
  if (good.exact === bad.exact) return 11 + edit;
  return 3 + (good.shape === bad.shape ? 5 : sharedStart(good, bad)) + status + edit;
}

function isEdit({ step }: StepNode): boolean {
  return step.call?.does === 'edit' && step.status === 'ok';
}

/** How many of their first three children are the same work, as in a step that failed part of the way. */
function sharedStart(good: StepNode, bad: StepNode): number {
  const most = Math.min(3, good.children.length, bad.children.length);
  let shared = 0;
  while (shared < most && good.children[shared]!.key === bad.children[shared]!.key) shared++;
  return shared;
}

function differenceOf({ good, bad }: Pair<StepNode>): Pick<AlignedRow, 'type' | 'changes'> {
  if (!good || !bad) return { type: good ? 'missing' : 'added', changes: [] };
  // A step that ended otherwise records other facts, and listing them would bury what changed.
  const changes = (good.exact === bad.exact ? [] : changedTraits(good.traits, bad.traits)).filter(
    (change) =>
      good.step.status === bad.step.status ||
      (change.good && change.bad) ||
      (change.good ?? change.bad)!.type !== 'fact',
  );
  const isSame =
    changes.length === 0 &&
    good.key === bad.key &&
    good.step.status === bad.step.status &&
    isSameText(comparedSummary(good.step), comparedSummary(bad.step)) &&
    !haveOtherMessages(good.step, bad.step);
  return { type: isSame ? 'same' : 'changed', changes };
}

function markRetriesAndMoves(siblings: AlignedRow[]): void {
  const paired = siblings.filter(isPaired);
  if (paired.length === siblings.length) return;
  const moved = movedAmong(siblings);

  let pairedBefore = 0;
  for (const row of siblings) {
    if (isPaired(row)) {
      pairedBefore++;
      continue;
    }
    const side = row.good ? 'good' : 'bad';
    const node = row[side]!;
    const near = (from: number, to: number): StepNode[] =>
      paired.slice(Math.max(0, pairedBefore + from), pairedBefore + to).map((other) => other[side]!);
    if (moved.has(row)) row.unpairedAs = 'moved';
    // Work that succeeded in the baseline is missing, however like its neighbour it is.
    else if (
      (side === 'bad' || hasFailure(node)) &&
      (untilEdit(near(0, RETRY_REACH)).some((later) => isEarlierTry(node, later)) ||
        near(-1, 0).some((earlier) => earlier.exact === node.exact))
    )
      row.unpairedAs = 'retry';
  }
}

/** Those that the other side has too, at another point. A command on the other side of an edit is other work. */
function movedAmong(siblings: AlignedRow[]): Set<AlignedRow> {
  const lone = new Map<string, AlignedRow[]>();
  let edits = 0;
  for (const row of siblings) {
    const node = (row.good ?? row.bad)!;
    if (isPaired(row)) edits += Number(isEdit(node));
    else append(lone, `${node.exact} ${node.step.call?.does === 'run' ? edits : ''}`, row);
  }
  return new Set(
    [...lone.values()].filter((rows) => rows.some(({ good }) => good) && rows.some(({ bad }) => bad)).flat(),
  );
}

function untilEdit(nodes: StepNode[]): StepNode[] {
  const edit = nodes.findIndex(isEdit);
  return edit < 0 ? nodes : nodes.slice(0, edit + 1);
}

function hasFailure(node: StepNode): boolean {
  return [node, ...node.children].some(({ step }) => step.status !== 'ok');
}

function isEarlierTry(node: StepNode, later: StepNode): boolean {
  return node.shape === later.shape || (node.key === later.key && node.step.status !== 'ok');
}
