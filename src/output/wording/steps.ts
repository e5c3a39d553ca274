import { formatCount, plural } from '../../common/units.ts';
import type { Call } from '../../model/call.ts';
import type { Fact } from '../../model/evidence.ts';
import type { Step, StepEvent } from '../../model/report.ts';
import { describeError, describeTests } from './errors.ts';
import { describeSpan } from './spans.ts';

const FILES_NAMED = 3;

/** A masked step with the words that its facts give. Words that it already has stay, as a stored report's do. */
export function wordedStep(step: Step): Step {
  const summary = step.summary ?? summaryOf(step);
  const message = step.message ?? step.errors?.map(describeError).join('\n');
  const warning = step.warning ?? warningOf(step);
  if (summary === step.summary && message === step.message && warning === step.warning) return step;
  return { ...step, ...(summary && { summary }), ...(message && { message }), ...(warning && { warning }) };
}

function warningOf({ event, status, call }: Step): string | undefined {
  if (event?.what === 'rewound') return 'rewound by the user';
  // A pipe can hide the exit code of a check.
  const result = status === 'ok' ? call?.check?.result : undefined;
  return result === 'failed'
    ? 'the check failed'
    : result === 'not-started'
      ? 'the check did not run'
      : undefined;
}

function summaryOf(step: Step): string | undefined {
  if (step.call) return describeCall(step, step.call) ?? step.span?.errorType;
  if (step.span)
    return (step.type === 'model' && step.status === 'ok' && openingOf(step, 'answer')) || describeSpan(step);
  if (step.type === 'model') return openingOf(step, 'answer') ?? step.model;
  if (step.kind === 'turn') return openingOf(step, 'prompt');
  if (step.type === 'instructions') return describeLoad(step);
  return step.event && describeEvent(step.event);
}

/** "npm test, exit code 1" */
function describeCall(
  { status, files = [], errors, tests, evidence }: Step,
  { does, subject, exitCode, cutShort, isInferred }: Call,
): string | undefined {
  const named =
    does === 'run' ? [] : [...files.slice(0, FILES_NAMED), ...(files.length > FILES_NAMED ? ['…'] : [])];
  const exit = status === 'failed' && exitCode ? `exit code ${exitCode}` : undefined;
  return joined([
    joined([subject, named.join(', ')], ' '),
    cutShort ?? exit,
    tests && describeTests(tests),
    status === 'failed' && !errors && !tests && describeWithheldOutput(evidence),
    isInferred && 'judged by its output',
  ]);
}

/** All that can be said of a failure with no recognised error. */
function describeWithheldOutput(evidence: Step['evidence']): string | undefined {
  const output = evidence.findLast((item) => item.type === 'withheld' && item.kind === 'output');
  if (output?.type !== 'withheld') return undefined;
  return output.shape === 'empty text' ? 'no output' : `output withheld (${output.shape})`;
}

function describeEvent({ before, after, httpStatus, attempt, turns }: StepEvent): string | undefined {
  return joined([
    before !== undefined && after !== undefined && `${formatCount(before)} to ${formatCount(after)} tokens`,
    httpStatus !== undefined && `HTTP ${httpStatus}`,
    attempt !== undefined && `retry ${attempt}`,
    turns !== undefined && plural(turns, 'turn'),
  ]);
}

function describeLoad({ evidence }: Step): string | undefined {
  const files: Fact[] = evidence.flatMap((item) => (item.type === 'facts' ? item.facts : []));
  return files.length > 1 ? plural(files.length, 'file') : files[0]?.value;
}

/** The first line of a prompt or answer, where the report has content. */
function openingOf({ evidence }: Step, kind: 'prompt' | 'answer'): string | undefined {
  const content = evidence.find(
    (item) => item.type === 'content' && item.kind === kind && item.syntax !== 'json',
  );
  return content?.type === 'content' ? /\S.*/.exec(content.text)?.[0] : undefined;
}

function joined(parts: (string | false | undefined)[], separator = ', '): string | undefined {
  return parts.filter(Boolean).join(separator) || undefined;
}
