import type { Comparison } from '../model/comparison.ts';
import type { Evidence } from '../model/evidence.ts';
import type { ReportData } from '../model/report.ts';

export interface FreeText {
  title: string;
  texts: string[];
}

/** The distinct texts that only a scanner has checked, for a person to read before sharing. */
export function freeTextOf(report: ReportData): FreeText[] {
  const found = {
    message: new Set<string>(),
    command: new Set<string>(),
    path: new Set<string>(),
    url: new Set<string>(),
    baseline: new Set<string>(),
  };
  const add = (kind: keyof typeof found | undefined, text: string | undefined): void => {
    if (kind && text) found[kind].add(text);
  };
  const addEvidence = (evidence: Evidence): void => {
    if (evidence.type === 'error') add('message', evidence.message);
    if (evidence.type === 'facts') for (const fact of evidence.facts) add(fact.kind, fact.value);
  };
  const addBaselineSide = ({ provenance, changes, rows }: Comparison): void => {
    const steps = rows.filter((row) => row.type !== 'skipped');
    for (const step of steps) add('message', step.good?.message);
    for (const { good } of provenance.concat(
      changes,
      steps.flatMap((step) => step.changes ?? []),
    ))
      add('baseline', good);
  };
  for (const run of report.runs) {
    add('message', run.diagnosis?.message);
    add('message', run.test?.message);
    if (run.comparison) addBaselineSide(run.comparison);
    run.evidence.forEach(addEvidence);
    for (const stop of run.stops) add('message', stop.message);
    for (const { route } of run.transitions) add('command', route?.command);
    for (const step of run.steps) {
      add('message', step.message);
      for (const file of step.files ?? []) add('path', file);
      step.evidence.forEach(addEvidence);
    }
  }
  return [
    { title: 'Messages', texts: [...found.message] },
    { title: 'Commands and arguments', texts: [...found.command] },
    { title: 'Paths and addresses', texts: [...found.path, ...found.url] },
    { title: 'Values from the baseline', texts: [...found.baseline] },
  ].filter(({ texts }) => texts.length > 0);
}
