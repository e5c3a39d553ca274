import { groupBy } from '../../common/collections.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Attempt, Evidence } from '../../model/evidence.ts';
import type { Outcome, Step } from '../../model/report.ts';
import { formatDuration, listWords } from '../../common/units.ts';
import { fact, facts, marked, optionalFact, present } from '../facts.ts';
import { brokenProbesOf, fixtureHashes, probeStepId, probeSteps, type BrokenProbes } from './eval-probes.ts';
import type { EvalResult, Fixture, Metric, Regression } from './eval.ts';
import { errorEvidence, failureFacts } from './failure.ts';
import { metadataFacts, producerOf, type Metadata } from './metadata.ts';
import { isFailingStatus, STATUS_OF_OUTCOME } from './status.ts';
import type { Trace } from './trace.ts';

const COMMAND = 'web-ai eval';
const ROOT_ID = 'command';

/** One run for each fixture, and one for the eval itself when its verdict is not that of any fixture. */
export function evalRuns(result: EvalResult, trace: Trace | undefined): DraftRun[] {
  const namesakes = groupBy(result.fixtures, ({ name }) => name);
  const regressionsOf = groupBy(result.regressions, ({ fixtureName, fixturePath }) => {
    const named = namesakes.get(fixtureName);
    return named?.find(({ path }) => path === fixturePath) ?? named?.[0];
  });

  const runs = result.fixtures.map((fixture) => {
    // A config can list several files under one provider and variant.
    const fileName = namesakes.get(fixture.name)!.length > 1 && fixture.path?.split(/[/\\]/).at(-1);
    const name = fileName ? `${fixture.name}/${fileName}` : fixture.name;
    return fixtureRun(fixture, name, regressionsOf.get(fixture) ?? [], result, trace);
  });

  const unowned = regressionsOf.get(undefined) ?? [];
  const { value = 1, threshold = 0 } = result.passRate;
  const shortfalls = runs.length > 0 && value < threshold ? [result.passRate, ...unowned] : unowned;
  const isFailed = result.isFailed || trace?.isFailed === true || shortfalls.length > 0;
  const isExplained = unowned.length === 0 && runs.some((run) => run.outcome === 'failed');
  if (isFailed ? !isExplained : runs.length === 0)
    runs.push(wholeEvalRun(result, trace, isFailed, shortfalls));
  return runs;
}

function fixtureRun(
  fixture: Fixture,
  name: string,
  regressions: Regression[],
  result: EvalResult,
  trace: Trace | undefined,
): DraftRun {
  const broken = brokenProbesOf(fixture);
  const [firstBroken] = broken.intents;
  const isFailed = isFailingStatus(fixture.status) || fixture.failures.length > 0 || regressions.length > 0;
  const outcome = isFailed ? 'failed' : fixture.status === 'pass' ? 'ok' : 'unknown';
  const ownFailures = fixture.failures.filter((failure) => !firstBroken || failure !== broken.failure);
  const run = baseRun(result, trace, outcome, fixture.provider);
  const root: Step = {
    ...run.steps[0]!,
    summary: name,
    message: ownFailures[0]?.message,
    evidence: present([
      ...ownFailures.flatMap((failure) => [
        errorEvidence(failure.code, failure.message),
        failureFacts(failure, result.traceId),
      ]),
      metricsEvidence(fixture.metrics, regressions),
      fixtureHashes(fixture),
    ]),
  };
  return {
    ...run,
    id: `${result.id}/${name}`,
    key: `${COMMAND} ${name}`,
    title: `${COMMAND} ${name}`,
    diagnosis:
      outcome === 'ok'
        ? undefined
        : {
            finding: `Eval fixture ${name} ${isFailed ? causeOf(fixture, broken, regressions) : openResultOf(fixture)}`,
            message: (firstBroken ? broken.failure : ownFailures[0])?.message,
            stepId: firstBroken ? probeStepId(firstBroken) : ROOT_ID,
          },
    evidence: [
      ...run.evidence,
      facts('Fixture', [
        marked('volatile', fact('File', fixture.path, 'path')),
        marked('fixture', fact('SHA-256', fixture.sha256)),
      ]),
    ],
    steps: [root, ...probeSteps(fixture, broken, root, result.traceId)],
  };
}

function causeOf({ failures }: Fixture, broken: BrokenProbes, regressions: Regression[]): string {
  const codes = listWords([...new Set(present(failures.map((failure) => failure.code)))]);
  const intents = listWords(
    broken.intents.map((intent) => (broken.isInferred ? `${intent} (inferred)` : intent)),
  );
  if (intents) return `could not resolve ${intents} and failed with ${codes}`;
  if (codes) return `failed with ${codes}`;
  return regressions.length > 0 ? `regressed on ${describe(regressions)}` : 'failed with no recorded cause';
}

function openResultOf({ status }: Fixture): string {
  return status === undefined
    ? 'has no recorded result'
    : `neither passed nor failed: its status is ${status}`;
}

function wholeEvalRun(
  result: EvalResult,
  trace: Trace | undefined,
  isFailed: boolean,
  shortfalls: Metric[],
): DraftRun {
  const run = baseRun(result, trace, isFailed ? 'failed' : 'unknown', undefined);
  const cause = shortfalls.length > 0 ? `on ${describe(shortfalls)}` : 'although none of its fixtures did';
  return {
    ...run,
    diagnosis: {
      finding: isFailed ? `${COMMAND} failed ${cause}` : `${COMMAND} ran no fixture`,
      stepId: ROOT_ID,
    },
    steps: [{ ...run.steps[0]!, evidence: present([metricsEvidence([], shortfalls)]) }],
  };
}

/** Only the whole eval is timed, so no fixture gets a duration. */
function baseRun(
  result: EvalResult,
  trace: Trace | undefined,
  outcome: Outcome,
  provider: string | undefined,
): DraftRun {
  const { fixtures, source, end } = result;
  const commit = result.commit ?? trace?.metadata.commit;
  const metadata: Metadata = { ...trace?.metadata, command: COMMAND, provider, commit };
  const start = result.start ?? end ?? trace?.end;
  const passed = fixtures.filter((fixture) => fixture.status === 'pass').length;
  const took =
    result.start === undefined || end === undefined ? undefined : formatDuration(end - result.start);
  const status = STATUS_OF_OUTCOME[outcome];
  return {
    id: result.id,
    key: COMMAND,
    title: COMMAND,
    outcome,
    producer: producerOf(metadata),
    traceId: result.traceId,
    start,
    sources: [...new Set(present([trace?.source.path, source.path]))],
    evidence: [
      metadataFacts(metadata),
      facts('Whole eval', [
        marked('volatile', fact('Fixtures passed', `${passed} of ${fixtures.length}`)),
        marked('volatile', optionalFact('Took', took)),
      ]),
    ],
    steps: [
      { id: ROOT_ID, key: COMMAND, name: COMMAND, kind: 'invocation', status, start, source, evidence: [] },
    ],
    transitions: [],
    stops: [],
    decisions: [],
    withheld: result.withheld.concat(trace?.withheld ?? []),
  };
}

/** agbrowse decides what regressed: a threshold is a floor for most metrics and a ceiling for one. */
function metricsEvidence(metrics: Metric[], regressions: Metric[]): Evidence | undefined {
  const regressed = new Set(regressions.map((regression) => regression.name));
  const attempts = [
    ...regressions.map((metric): Attempt => metricAttempt(metric, 'failed', 'regressed')),
    ...metrics
      .filter((metric) => !regressed.has(metric.name))
      .map((metric) =>
        metric.threshold === undefined
          ? metricAttempt(metric, 'skipped', 'no threshold')
          : metricAttempt(metric, 'ok', 'no regression'),
      ),
  ];
  return attempts.length > 0 ? { type: 'attempts', title: 'Metrics', attempts } : undefined;
}

function metricAttempt(metric: Metric, status: Attempt['status'], verdict: string): Attempt {
  return { subject: metric.name, status, verdict, detail: measurement(metric) };
}

function describe(metrics: Metric[]): string {
  return listWords(metrics.map((metric) => `${metric.name} (${measurement(metric)})`));
}

function measurement({ value, threshold }: Metric): string {
  const measured = value === undefined ? 'not recorded' : String(Number(value.toFixed(3)));
  return threshold === undefined ? measured : `${measured}, threshold ${threshold}`;
}
