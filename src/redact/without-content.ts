import type { Evidence } from '../model/evidence.ts';
import type { Report, Run, RunTest, Step } from '../model/report.ts';
import { Intake } from './intake.ts';
import { redactReport } from './redact.ts';

/** A report that was made with content, for an output that was not asked to hold any. Only its runs are kept. */
export function withoutContent(report: Report): Report {
  const { contentIncluded, messagesOmitted } = report.redaction;
  if (!contentIncluded) return report;
  const draft = { ...report, runs: report.runs.map(bareRun), instructions: undefined, baseline: undefined };
  return redactReport(draft, new Intake({}), { omitMessages: messagesOmitted });
}

/** Comparisons and the observations of older reports repeat summaries, and a session refers to the instructions. */
function bareRun({ observations, comparison, session, ...run }: Run): Run {
  const findings = observations?.filter(({ level }) => level);
  return {
    ...run,
    ...(findings?.length && { observations: findings }),
    ...(run.test?.trace && { test: { ...run.test, trace: withoutMessage(run.test.trace) } }),
    evidence: run.evidence.map(withheld),
    steps: run.steps.map(bareStep),
  };
}

/** A summary may open a prompt or answer, and error text may be the output. Both are worded anew from the facts. */
function bareStep(step: Step): Step {
  const bare = { ...step, evidence: step.evidence.map(withheld) };
  if (step.kind === 'turn' || step.type === 'model') delete bare.summary;
  if (!step.evidence.some((item) => item.type === 'content' && item.kind === 'output')) return bare;
  const evidence = bare.evidence.map((item) =>
    item.type === 'error' ? { ...item, message: undefined } : item,
  );
  return { ...bare, message: undefined, evidence };
}

function withoutMessage({ message, ...trace }: NonNullable<RunTest['trace']>): RunTest['trace'] {
  return trace;
}

function withheld(item: Evidence): Evidence {
  return item.type === 'content'
    ? { type: 'withheld', title: item.title, kind: item.kind, shape: item.shape }
    : item;
}
