import { isTroubled } from '../tree.ts';
import type { Moment } from './moments.ts';

/** One line of the story: the moments from `from` and before `to`. */
export interface Passage {
  /** A `nest` is a moment with the work that it holds, and a `group` is like work in a row. */
  kind: 'single' | 'nest' | 'group' | 'loop';
  from: number;
  to: number;
  /** What it unfolds into. */
  parts?: Passage[];
  /** Of a loop: the parts in one round. Its last round may be cut short. */
  period?: number;
}

const FEWEST_ROUNDS = 3;
/** Keeps the search for cycles linear. */
const LONGEST_CYCLE = 40;
const FEWEST_GROUPED = { explore: 2, edit: 2, run: 3 };

export function passagesOf(moments: readonly Moment[], from = 0, to = moments.length): Passage[] {
  const singles: Passage[] = [];
  for (let at = from; at < to; at = moments[at]!.end) {
    const { end } = moments[at]!;
    singles.push(
      end > at + 1
        ? { kind: 'nest', from: at, to: end, parts: passagesOf(moments, at + 1, end) }
        : { kind: 'single', from: at, to: end },
    );
  }
  return withGroups(moments, withLoops(moments, singles));
}

function withLoops(moments: readonly Moment[], singles: Passage[]): Passage[] {
  const isRepeat = (earlier: number, later: number): boolean =>
    singles[later]?.kind === 'single' &&
    singles[earlier]!.kind === 'single' &&
    areSame(moments[singles[earlier]!.from]!, moments[singles[later].from]!);
  const loopAt = (start: number): Passage | undefined => {
    for (let period = 1; period <= LONGEST_CYCLE; period++) {
      const next = singles[start + period];
      if (!next || moments[next.from]!.activity === 'prompt') return undefined;
      let end = start + period;
      while (isRepeat(end - period, end)) end++;
      if (end - start >= FEWEST_ROUNDS * period)
        return { ...joined('loop', singles.slice(start, end)), period };
    }
    return undefined;
  };
  const passages: Passage[] = [];
  for (let start = 0; start < singles.length;) {
    const loop = loopAt(start);
    passages.push(loop ?? singles[start]!);
    start += loop?.parts!.length ?? 1;
  }
  return passages;
}

/** The same call to the same effect, or the same trouble again. */
function areSame({ step: a }: Moment, { step: b }: Moment): boolean {
  if (a.key !== b.key || a.status !== b.status) return false;
  if (!a.call) return isTroubled(a) && a.message === b.message;
  return (
    (a.repeats ?? a.id) === b.repeats &&
    a.call.check?.result === b.call?.check?.result &&
    a.tests?.failed === b.tests?.failed
  );
}

function withGroups(moments: readonly Moment[], passages: Passage[]): Passage[] {
  const topics = passages.map(({ kind, from }) => (kind === 'single' ? topicOf(moments[from]!) : undefined));
  const grouped: Passage[] = [];
  for (let start = 0, end = 1; start < passages.length; start = end++) {
    while (topics[start] !== undefined && topics[end] === topics[start]) end++;
    const parts = passages.slice(start, end);
    const activity = moments[parts[0]!.from]!.activity as keyof typeof FEWEST_GROUPED;
    if (parts.length >= FEWEST_GROUPED[activity]) grouped.push(joined('group', parts));
    else grouped.push(...parts);
  }
  return grouped;
}

/** Equal for calls that may share a line. A look that finds nothing is part of exploring, and is only counted. */
function topicOf({ step, activity }: Moment): string | undefined {
  if (activity === 'explore' && (step.status === 'failed' || !isTroubled(step))) return activity;
  if (isTroubled(step)) return undefined;
  if (activity === 'edit') return step.files?.length === 1 ? `edit ${step.files[0]}` : undefined;
  if (activity === 'run') return step.call?.does === 'run' ? activity : `tool ${step.name}`;
  return undefined;
}

function joined(kind: Passage['kind'], parts: Passage[]): Passage {
  return { kind, from: parts[0]!.from, to: parts.at(-1)!.to, parts };
}

export function holds({ from, to }: Passage, moment: number): boolean {
  return from <= moment && moment < to;
}
