import type { Step } from '../../model/report.ts';
import { isTroubled } from '../tree.ts';
import type { Moment } from './moments.ts';

/** One line of the story: the moments from `from` and before `to`. */
export interface Passage {
  /**
   * A `nest` is a moment with the work that it holds, a `group` is like work in a row, and a `struggle` is a check
   * that keeps failing alike, with the edits in between.
   */
  kind: 'single' | 'nest' | 'group' | 'loop' | 'struggle';
  from: number;
  to: number;
  /** What it unfolds into. */
  parts?: Passage[];
  /** Of a loop: the parts in one round. Its last round may be cut short. */
  period?: number;
  /** Of a loop or a struggle. */
  rounds?: number;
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
  return withStruggles(moments, withGroups(moments, withLoops(moments, singles)));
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
        return {
          ...joined('loop', singles.slice(start, end)),
          period,
          rounds: Math.floor((end - start) / period),
        };
    }
    return undefined;
  };
  return gathered(singles, loopAt);
}

/** The same call to the same effect, or the same trouble again. */
function areSame({ step: a }: Moment, { step: b }: Moment): boolean {
  if (a.key !== b.key || a.status !== b.status) return false;
  if (!a.call) return isTroubled(a) && a.message === b.message;
  // A check that is tried with other flags and names the same errors has got no further.
  if (a.message && !a.edits && !b.edits && failAlike(a, b)) return true;
  return (
    (a.repeats ?? a.id) === b.repeats &&
    a.call.check?.result === b.call?.check?.result &&
    a.tests?.failed === b.tests?.failed
  );
}

function withStruggles(moments: readonly Moment[], passages: Passage[]): Passage[] {
  const isPlain = ({ kind, period }: Passage): boolean => kind !== 'nest' && (period ?? 1) === 1;
  const struggleAt = (start: number): Passage | undefined => {
    const first = moments[passages[start]!.from]!.step;
    if (!failAlike(first, first)) return undefined;
    let [end, checks, rounds, isEdited] = [start, 0, 0, true];
    for (let at = start; at < passages.length && isPlain(passages[at]!); at++) {
      const { step, activity } = moments[passages[at]!.from]!;
      if (activity === 'edit') isEdited = true;
      else if (activity === 'check' && isEdited && failAlike(first, step))
        [end, checks, rounds, isEdited] = [at + 1, checks + 1, rounds + (passages[at]!.rounds ?? 1), false];
      else if (activity !== 'explore' && (activity !== 'run' || isTroubled(step))) break;
    }
    return checks >= FEWEST_ROUNDS
      ? { ...joined('struggle', passages.slice(start, end)), rounds }
      : undefined;
  };
  return gathered(passages, struggleAt);
}

/** Both are one check, which failed or did not start in the same way. */
function failAlike(a: Step, b: Step): boolean {
  const result = a.call?.check?.result ?? 'passed';
  return (
    a.key === b.key &&
    result !== 'passed' &&
    result === b.call?.check?.result &&
    a.message === b.message &&
    a.tests?.failed === b.tests?.failed
  );
}

/** Each passage that `wholeAt` finds takes the place of its parts. */
function gathered(passages: Passage[], wholeAt: (start: number) => Passage | undefined): Passage[] {
  const told: Passage[] = [];
  for (let start = 0; start < passages.length;) {
    const whole = wholeAt(start);
    told.push(whole ?? passages[start]!);
    start += whole?.parts!.length ?? 1;
  }
  return told;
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
