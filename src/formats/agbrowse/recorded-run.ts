import type { Remark } from '../../input/source-log.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { ProblemCode } from '../../report/problems.ts';
import type { Outcome, Step } from '../../model/report.ts';
import { present } from '../facts.ts';
import { NONE } from '../shared.ts';
import { errorEvidence, failureFacts, type Failure } from './failure.ts';
import { ROOT_ID, type RecordedStep } from './recorded-step.ts';
import type { Part } from './recorded.ts';
import { isFailingStatus, isPolicyCode, STATUS_OF_OUTCOME } from './status.ts';

interface Drafted {
  run: DraftRun;
  remarks: Remark[];
}

/** The parts of one trace, from any files and in any order. */
export class RecordedTrace {
  readonly #parts = new Map<number, Part>();
  #drafted?: Drafted;

  constructor(private readonly traceId: string) {}

  add(part: Part): void {
    if (this.#parts.has(part.number)) return;
    this.#parts.set(part.number, part);
    this.#drafted = undefined;
  }

  draft(): Drafted {
    if (this.#drafted) return this.#drafted;
    const parts = [...this.#parts.values()].sort((a, b) => a.number - b.number);
    return (this.#drafted = { run: runOf(this.traceId, parts), remarks: remarksOf(parts) });
  }
}

function runOf(traceId: string, parts: Part[]): DraftRun {
  const [first, last] = [parts[0]!, parts.at(-1)!];
  const { end } = last;
  const failure = end?.failure;
  const details = parts.findLast((part) => part.details)?.details;
  const name = details?.command ?? 'recorded command';
  const title = details?.provider ? `${name} on ${details.provider}` : name;
  const byId = new Map(parts.flatMap((part) => part.steps).map((each) => [each.recordedId, each]));
  const steps = [...byId.values()];
  const outcome = outcomeOf(end);
  const culprit =
    outcome === 'ok'
      ? undefined
      : (byId.get(end?.stepId ?? '') ?? steps.findLast(({ step }) => step.status === 'unfinished'));
  const isWhole = end && first.number === 1 && first.at !== undefined && last.at !== undefined;
  const duration = isWhole ? Math.max(0, last.at! - first.at!) : undefined;
  // An error that a step already shows is shown once.
  const isShown = culprit?.failure && culprit.failure.message === failure?.message;
  const ownFailure = isShown ? undefined : failure;

  const root: Step = {
    id: ROOT_ID,
    key: name,
    name,
    kind: 'invocation',
    status: STATUS_OF_OUTCOME[outcome],
    summary: failure?.code ?? end?.status ?? 'no recorded end',
    start: first.at,
    duration,
    message: ownFailure?.message,
    source: first.source,
    evidence: present([
      ownFailure && errorEvidence(ownFailure.code, ownFailure.message),
      failure && failureFacts(failure, traceId),
    ]),
  };
  return {
    id: traceId,
    key: title,
    title,
    outcome,
    diagnosis:
      outcome === 'ok'
        ? undefined
        : {
            finding: `${title} ${whatHappened(outcome, failure, culprit)}`,
            message: failure?.message ?? culprit?.failure?.message,
            stepId: culprit?.step.id ?? ROOT_ID,
          },
    producer: { name: 'render-trace-report/record', version: details?.recorderVersion },
    traceId,
    start: first.at,
    duration,
    sources: [...new Set(parts.map(({ source }) => source.path))],
    evidence: details?.evidence ?? NONE,
    steps: [root].concat(steps.map(({ step }) => step)),
    transitions: NONE,
    stops: NONE,
    decisions: NONE,
    withheld: parts.flatMap((part) => part.withheld),
  };
}

function outcomeOf(end: Part['end']): Outcome {
  if (!end) return 'unknown';
  if (isPolicyCode(end.failure?.code)) return 'stopped';
  if (end.failure || isFailingStatus(end.status)) return 'failed';
  return end.status === 'complete' ? 'ok' : 'unknown';
}

function whatHappened(outcome: Outcome, failure?: Failure, culprit?: RecordedStep): string {
  const step = culprit && `the ${culprit.step.name} step`;
  if (outcome === 'unknown') return `has no recorded end${step ? `; ${step} began and did not finish` : ''}`;
  if (outcome === 'stopped') return `was stopped by a policy (${failure?.code})`;
  const code = failure?.code ?? culprit?.failure?.code;
  const ending = code ? ` with ${code}` : '';
  if (!culprit) return `failed${ending}`;
  if (culprit.isUnresolved) return `could not resolve ${culprit.step.name} and failed${ending}`;
  return `failed ${culprit.step.status === 'unfinished' ? 'during' : 'at'} ${step}${ending}`;
}

function remarksOf(parts: Part[]): Remark[] {
  const at = ({ source: { path, line } }: Part, code: ProblemCode, message: string): Remark => ({
    path,
    problem: { code, message, line },
  });
  const afterGap = parts.find((part, index) => part.number !== index + 1);
  const last = parts.at(-1)!;
  return present([
    afterGap && at(afterGap, 'sequence-gap', 'Lines of this trace are missing before this one.'),
    last.end ? undefined : at(last, 'missing-end', 'Nothing records how a command ended.'),
  ]);
}
