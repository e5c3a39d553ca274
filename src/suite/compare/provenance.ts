import { PROVENANCE_LABELS } from '../../output/wording/comparison.ts';
import type { ComparedValue } from '../../model/comparison.ts';
import type { Run } from '../../model/report.ts';
import { comparedValue } from './rows.ts';

export function compareProvenance(good: Run | undefined, bad: Run): ComparedValue[] {
  const [before, after] = [good ? provenanceOf(good) : new Map<string, string>(), provenanceOf(bad)];
  const labels = [PROVENANCE_LABELS.fixture, PROVENANCE_LABELS.commit, ...after.keys(), ...before.keys()];
  return [...new Set(labels)]
    .filter((label) => before.has(label) || after.has(label))
    .map((label) => comparedValue(label, before.get(label), after.get(label)));
}

function provenanceOf({ evidence, producer, commit }: Run): Map<string, string> {
  const values = new Map<string, string>();
  const facts = evidence.flatMap((each) => (each.type === 'facts' ? each.facts : []));
  for (const { type, label, value } of facts) {
    if (value !== undefined && type !== undefined && type !== 'volatile')
      values.set(type === 'setting' ? label : PROVENANCE_LABELS[type], value);
  }
  if (commit !== undefined) values.set(PROVENANCE_LABELS.commit, commit);
  if (producer.version !== undefined) values.set(`${producer.name} version`, producer.version);
  return values;
}
