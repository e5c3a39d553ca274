import { compareReports } from '../../src/suite/compare/index.ts';
import { Intake } from '../../src/redact/intake.ts';
import { redactReport } from '../../src/redact/redact.ts';

/** A name that ends in ! is a step that failed. */
export const step = (name, fields = {}, ...children) => ({
  name: name.replace('!', ''),
  status: name.endsWith('!') ? 'failed' : 'ok',
  ...fields,
  children,
});

export const steps = (names) => names.split(' ').map((name) => step(name));

let nextId = 0;

/** No two runs or steps share an id or a time. */
export function runOf(roots, fields = {}) {
  const flat = [];
  const pending = roots.toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { children, ...own } = next;
    const id = `s${nextId++}`;
    flat.push({ id, key: own.name, kind: 'call', start: nextId, duration: nextId, evidence: [], ...own });
    for (const child of children.toReversed()) pending.push({ ...child, parentId: id });
  }
  return {
    id: `r${nextId++}`,
    key: 'job',
    title: 'Job',
    outcome: 'ok',
    producer: { name: 'Test' },
    sources: ['trace.jsonl'],
    evidence: [],
    steps: flat,
    transitions: [],
    stops: [],
    decisions: [],
    ...fields,
  };
}

export const reportWith = (runs, fields = {}, options = {}) =>
  redactReport({ sources: [], runs, ...fields }, new Intake({}), options);

export const compared = (good, bad, options?) => compareReports(reportWith(good), reportWith(bad), options);

export const comparisonOf = (good, bad, goodFields = {}, badFields = {}) =>
  compared([runOf(good, goodFields)], [runOf(bad, badFields)]).runs[0].comparison;

export const differing = ({ rows }) =>
  rows
    .filter(({ type }) => type !== 'same' && type !== 'skipped')
    .map((row) => `${row.type} ${(row.bad ?? row.good).name}`);
