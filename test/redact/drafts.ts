import type { DraftReport, DraftRun } from '../../src/model/draft.ts';
import type { ContentKind } from '../../src/model/evidence.ts';
import type { Report, Step } from '../../src/model/report.ts';
import { Intake } from '../../src/redact/intake.ts';
import { redactReport, type RedactOptions } from '../../src/redact/redact.ts';

/** Fake tokens are joined at run time, so that no secret scanner takes this repository for a leak. */
export const GITHUB_TOKEN = 'ghp' + '_Zq7Wv3Kx9Jm2Yb8Qw4Zr6Vk1Xj5Hg0Pz7Wq3';

export function step(fields: Partial<Step> = {}): Step {
  return { id: 's1', key: 'build', name: 'build', kind: 'step', status: 'failed', evidence: [], ...fields };
}

export function run(fields: Partial<DraftRun> = {}): DraftRun {
  return {
    id: 'r1',
    key: 'deploy',
    title: 'deploy',
    outcome: 'failed',
    producer: { name: 'demo' },
    sources: [],
    evidence: [],
    steps: [],
    transitions: [],
    stops: [],
    decisions: [],
    ...fields,
  };
}

export function withheldOf(kind: ContentKind, value: unknown, intake = new Intake({})) {
  const store = intake.forRun();
  store.withhold(kind, value);
  return [store];
}

export function redactRun(
  fields: Partial<DraftRun>,
  options: RedactOptions = {},
  intake = new Intake(options),
): Report {
  return redactReport({ sources: [], runs: [run(fields)] }, intake, options);
}

export function redactStep(fields: Partial<Step>, options: RedactOptions = {}, intake?: Intake): Step {
  return redactRun({ steps: [step(fields)] }, options, intake).runs[0]!.steps[0]!;
}

/** What happens to a stored report that is named as an input. */
export function redactAgain(report: Report, options: RedactOptions = {}): Report {
  const { sources, runs } = JSON.parse(JSON.stringify(report)) as DraftReport;
  return redactReport({ sources, runs }, new Intake({}), {
    includeContent: report.redaction.contentIncluded,
    omitMessages: report.redaction.messagesOmitted,
    ...options,
  });
}
