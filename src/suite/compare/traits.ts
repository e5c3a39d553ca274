/* What a comparison sees of a step or run. Content, sizes and error text are not among it. */
import type { Attempt, Evidence } from '../../model/evidence.ts';
import { describeStop } from '../../output/wording/comparison.ts';
import type { Step, Stop } from '../../model/report.ts';
import { isSameText, stableText } from './stable-text.ts';

export interface Trait {
  type: 'attempt' | 'stop' | 'error' | 'fact';
  label: string;
  value: string;
  attempt?: Attempt;
}

/** By a name that is equal for the same trait in another run. */
export type Traits = Map<string, Trait>;

export function traitsOfStep(step: Step, stops: readonly Stop[] = []): Traits {
  return byName([
    ...stops.map((stop): Trait => ({ type: 'stop', label: 'Stop', value: describeStop(stop) })),
    ...step.evidence.flatMap(traitsIn),
    ...factIf('Warning', step.warning),
    ...factIf('Files', step.files?.join(', ')),
  ]);
}

export function traitsOfEvidence(evidence: readonly Evidence[]): Traits {
  return byName(evidence.flatMap(traitsIn));
}

function traitsIn(evidence: Evidence): Trait[] {
  const { title } = evidence;
  switch (evidence.type) {
    case 'facts':
      return evidence.facts.flatMap(({ label, value, type }) =>
        type ? [] : factIf(label === title ? label : `${title}: ${label}`, value),
      );
    case 'attempts':
      return evidence.attempts.map((attempt) => ({
        type: 'attempt',
        label: `${title}: ${attempt.subject}`,
        value: attempt.verdict,
        attempt,
      }));
    case 'change':
      // The two values are often hashes, which say nothing across runs; whether they differ does.
      return evidence.rows.flatMap(({ label, before, after }) =>
        before === undefined || after === undefined
          ? []
          : factIf(`${title}: ${label}`, before === after ? 'unchanged' : 'changed'),
      );
    case 'error':
      return evidence.code === undefined
        ? []
        : [{ type: 'error', label: 'Error code', value: evidence.code }];
    default:
      return [];
  }
}

function factIf(label: string, value: string | undefined): Trait[] {
  return value === undefined ? [] : [{ type: 'fact', label, value }];
}

function byName(traits: Trait[]): Traits {
  const named: Traits = new Map();
  const repeats = new Map<string, number>();
  for (const trait of traits) {
    const name = stableText(trait.label);
    const repeat = repeats.get(name) ?? 0;
    repeats.set(name, repeat + 1);
    named.set(`${name}\n${repeat}`, trait);
  }
  return named;
}

export interface TraitChange {
  label: string;
  good?: Trait;
  bad?: Trait;
}

export function changedTraits(good: Traits, bad: Traits): TraitChange[] {
  return [...new Set([...good.keys(), ...bad.keys()])].flatMap((name) => {
    const sides = { good: good.get(name), bad: bad.get(name) };
    return isSameText(sides.good?.value, sides.bad?.value)
      ? []
      : [{ label: (sides.bad ?? sides.good)!.label, ...sides }];
  });
}
