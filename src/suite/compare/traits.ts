/* A trait is one labelled value that a comparison sees of a step or run. Content, sizes and error text are none. */
import type { Attempt, Evidence } from '../../model/evidence.ts';
import { describeStop } from '../../output/wording/comparison.ts';
import type { Run, Step, Stop } from '../../model/report.ts';
import { WITHHELD } from '../../report/markers.ts';
import { compareText } from '../../report/order.ts';
import { increment, unique } from '../../common/collections.ts';
import { isSameText, stableText } from './stable-text.ts';

export interface Trait {
  type: 'attempt' | 'stop' | 'error' | 'fact';
  label: string;
  value: string;
  attempt?: Attempt;
  /** Not every log tells it, so its absence is no difference. */
  isOptional?: true;
}

/** By a name that is equal for the same trait in another run. */
export type Traits = Map<string, Trait>;

export function traitsOfStep(step: Step, stops: readonly Stop[] = []): Traits {
  return byName([
    ...stops.map((stop): Trait => ({ type: 'stop', label: 'Stop', value: describeStop(stop) })),
    ...step.evidence.flatMap(traitsIn),
    ...traitsOfCall(step),
    ...factIf('Warning', step.warning),
    ...factIf('Files', step.files?.join(', ')),
  ]);
}

export function traitsOfRun({ evidence, ending }: Run): Traits {
  return byName([
    ...optional('fact', 'Ending', ending?.how),
    ...optional('fact', 'Limit', ending?.limit),
    ...evidence.flatMap(traitsIn),
  ]);
}

/** The summary of an agent's step only words its fields, and the name of its tool or model. */
export function comparedSummary({ summary, call, type, kind }: Step): string | undefined {
  return call || kind === 'turn' || type === 'model' || type === 'compaction' ? undefined : summary;
}

function traitsOfCall({ call, errors = [], tests, edits = [] }: Step): Trait[] {
  const listed = (values: (string | undefined)[]): string | undefined =>
    unique(values.flatMap((value) => value ?? []))
      .sort(compareText)
      .join(', ') || undefined;
  return [
    ...optional('error', 'Errors', listed(errors.map(({ code }) => code))),
    ...optional('error', 'Failed tests', listed(errors.map(({ test }) => test))),
    ...optional('error', 'Exit code', call?.exitCode || undefined),
    ...optional('error', 'Cut short', call?.cutShort),
    // Behind a pipe, failing tests leave the call ok.
    ...optional('error', 'Number of failed tests', tests?.failed),
    ...optional('fact', 'Number of passed tests', tests?.passed),
    ...edits.flatMap(({ path, added, removed }) => [
      ...optional('fact', `Lines added to ${path}`, added),
      ...optional('fact', `Lines removed from ${path}`, removed),
    ]),
  ];
}

function optional(type: Trait['type'], label: string, value: string | number | undefined): Trait[] {
  return value === undefined ? [] : [{ type, label, value: String(value), isOptional: true }];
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
    named.set(`${name}\n${increment(repeats, name) - 1}`, trait);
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
    const isUntold = (!sides.good || !sides.bad) && (sides.good ?? sides.bad)!.isOptional;
    // An earlier release showed the free text that is now withheld.
    const isHalfWithheld =
      [sides.good, sides.bad].filter((side) => side?.value.includes(WITHHELD)).length === 1;
    return isUntold || isHalfWithheld || isSameText(sides.good?.value, sides.bad?.value)
      ? []
      : [{ label: (sides.bad ?? sides.good)!.label, ...sides }];
  });
}
