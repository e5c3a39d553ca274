import type { Fact, Facts } from '../model/evidence.ts';
import { remembered } from '../common/remembered.ts';

type Recorded = string | number | boolean | null | undefined;

/** Shown as "not recorded" when it has no value. */
export function fact(label: string, value: Recorded, kind?: Fact['kind']): Fact {
  if (value === undefined || value === null) return { label };
  const text = typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);
  return kind ? { label, value: text, kind } : { label, value: text };
}

/** Left out when it has no value. */
export function optionalFact(label: string, value: Recorded, kind?: Fact['kind']): Fact | undefined {
  return value === undefined || value === null || value === '' ? undefined : fact(label, value, kind);
}

const sharedFact = remembered((label: string, value: Recorded) => fact(label, value));

/** An optional fact that has the same few values over many steps. */
export function commonFact(label: string, value: Recorded): Fact | undefined {
  return value === undefined || value === null || value === '' ? undefined : sharedFact(label, value);
}

export function inferredFact(label: string, value: string): Fact {
  return { label, value, inferred: true };
}

/** Tells a comparison how to treat the fact. */
export function marked(type: NonNullable<Fact['type']>, entry: Fact | undefined): Fact | undefined {
  return entry?.value === undefined ? entry : { ...entry, type };
}

export function facts(title: string, entries: (Fact | undefined)[]): Facts {
  return { type: 'facts', title, facts: present(entries) };
}

export function present<T>(items: (T | undefined)[]): T[] {
  return items.filter((item) => item !== undefined);
}
