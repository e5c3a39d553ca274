/* Remarks on a run's structure. They hold for any trace with calls, responses or turns. */
import { groupBy, sum } from '../../common/collections.ts';
import type { SeenStep } from '../course.ts';
import type { Rule } from './rule.ts';

const REPEATS_WORTH_TELLING = 3;
const REPEATS_TOLD = 3;
/** How many of the last calls count as "just before the end". */
const LAST_CALLS = 3;

const level = 'note';
const callsIn = (steps: readonly SeenStep[]): SeenStep[] => steps.filter(({ kind }) => kind === 'call');

/** The first of the largest. */
function largest<Item>(items: readonly Item[], sizeOf: (item: Item) => number): Item {
  return items.reduce((best, item) => (sizeOf(item) > sizeOf(best) ? item : best));
}

const repeatedFailure: Rule = ({ steps }) =>
  [
    ...groupBy(
      callsIn(steps).filter(({ status }) => status === 'failed'),
      ({ input }) => input,
    ).values(),
  ]
    .filter((group) => group.length >= REPEATS_WORTH_TELLING)
    .sort((a, b) => b.length - a.length)
    .slice(0, REPEATS_TOLD)
    .map((group) => ({ code: 'repeated-failure', level, step: group.at(-1)!.index, count: group.length }));

const lateDenial: Rule = ({ steps }) => {
  const last = callsIn(steps).slice(-LAST_CALLS);
  const position = last.findLastIndex(({ status }) => status === 'refused');
  return position < 0
    ? []
    : [{ code: 'late-denial', level, step: last[position]!.index, count: last.length - 1 - position }];
};

const unfinishedCall: Rule = ({ steps }) => {
  const open = callsIn(steps).filter(({ status }) => status === 'unfinished');
  return open[0] ? [{ code: 'unfinished-call', level, step: open[0].index, count: open.length }] : [];
};

const compaction: Rule = ({ steps }) => {
  const all = steps.filter(({ type }) => type === 'compaction');
  return all[0] ? [{ code: 'compaction', level, step: all.at(-1)!.index, count: all.length }] : [];
};

/** Steps that ran at the same time count once. */
function timeTakenBy(steps: readonly SeenStep[]): number {
  let [total, busyUntil] = [0, -Infinity];
  for (const { start, duration = 0 } of steps.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0))) {
    total += start === undefined ? duration : Math.max(0, Math.min(duration, start + duration - busyUntil));
    if (start !== undefined) busyUntil = Math.max(busyUntil, start + duration);
  }
  return total;
}

const time: Rule = ({ steps }) => {
  // Only steps that do their own work, so that a parent's time is not counted again.
  const timed = steps.filter(
    (step) =>
      step.duration &&
      (step.type === 'model' || (step.kind === 'call' && steps[step.index + 1]?.parent !== step)),
  );
  if (timed.length < REPEATS_WORTH_TELLING) return [];
  const groups = Array.from(
    groupBy(timed, ({ type, name }) => (type === 'model' ? type : name)).values(),
    (group) => ({ group, part: timeTakenBy(group) }),
  );
  const { group, part } = largest(groups, (each) => each.part);
  return [
    {
      code: 'time',
      level,
      step: largest(group, ({ duration }) => duration!).index,
      part,
      total: sum(groups.map((each) => each.part)),
    },
  ];
};

const tokens: Rule = ({ steps }) => {
  const tokensOf = ({ usage }: SeenStep): number => usage!.inputTokens + usage!.outputTokens;
  const turns = steps.filter(({ kind, parent, usage }) => usage && kind === 'turn' && !parent);
  const peers = turns.length > 1 ? turns : steps.filter(({ type, usage }) => usage && type === 'model');
  const total = sum(peers.map(tokensOf));
  if (peers.length < 2 || total === 0) return [];
  const step = largest(peers, tokensOf);
  return [{ code: 'tokens', level, step: step.index, count: peers.length, part: tokensOf(step), total }];
};

export const NOTES: Rule[] = [repeatedFailure, lateDenial, unfinishedCall, compaction, time, tokens];
