import type { DraftRun } from '../../model/draft.ts';
import type { Stop } from '../../model/report.ts';
import { causeOf, endingOf, hasActionFailed } from './action-step.ts';
import { failureWithoutStop, lastStop, nameOf } from './invocation-step.ts';
import { openAction, type Action, type Invocation } from './spans.ts';
import type { Trace } from './trace.ts';

type Verdict = Pick<DraftRun, 'outcome' | 'diagnosis'>;
type Diagnosis = NonNullable<DraftRun['diagnosis']>;

export const QUERIES = new Set(['status', 'resource', 'entry']);
const HELD_PHRASES = new Map([
  ['blocked', 'The workflow is blocked'],
  ['planned', 'The workflow ended its dry run'],
  ['max-steps', 'The workflow reached its step limit'],
]);

/** The last root invocation that did real work. Failures before it were recovered from. */
export function decidingInvocation(trace: Trace): Invocation | undefined {
  const root = [...trace.invocations.values()].findLast(
    (invocation) => !trace.invocations.has(invocation.parentInvocationId ?? '') && !isAside(invocation),
  );
  const mayBeWrapper = root?.command?.isOtherProgram && root.result?.isSuccess && !root.stops;
  return (mayBeWrapper && wrappedLoop(root, trace)) || root;
}

/** A loop that fails or is blocked can exit with 0, so the success of a command around it proves nothing. */
function wrappedLoop(wrapper: Invocation, trace: Trace): Invocation | undefined {
  const wrappers = new Set([wrapper.invocationId]);
  let loop: Invocation | undefined;
  for (const invocation of trace.invocations.values()) {
    if (invocation.launcher || !wrappers.has(invocation.parentInvocationId)) continue;
    if (invocation.stops) loop = invocation;
    else wrappers.add(invocation.invocationId);
  }
  return loop;
}

function isAside({ command, result, sawCompleteGraph }: Invocation): boolean {
  const word = command?.words[0] ?? '';
  if (command?.isHelp || word === 'debug') return true;
  return QUERIES.has(word) && result?.isSuccess === true && !sawCompleteGraph;
}

export function verdictOn(invocation: Invocation | undefined): Verdict {
  if (!invocation) {
    const finding = 'The trace holds no command that decides an outcome';
    return { outcome: 'unknown', diagnosis: { finding, advice: 'Run the workflow with tracing on.' } };
  }
  const stop = lastStop(invocation);
  if (stop?.status === 'failed') return { outcome: 'failed', diagnosis: failedLoop(invocation, stop) };
  if (stop?.status === 'held') return { outcome: 'stopped', diagnosis: heldLoop(stop) };
  const failed = failureWithoutStop(invocation);
  if (failed) return { outcome: 'failed', diagnosis: failedAction(failed) };
  if (stop || invocation.result?.isSuccess) return { outcome: 'ok' };
  if (!invocation.result) return { outcome: 'stopped', diagnosis: cutOff(invocation) };
  return { outcome: 'failed', diagnosis: failedCommand(invocation) };
}

function failedCommand(invocation: Invocation): Diagnosis {
  const { command, lastAction, result } = invocation;
  const finding = `${subjectOf(invocation)} failed`;
  const action =
    command?.isOtherProgram && lastAction && hasActionFailed(lastAction) ? lastAction : undefined;
  if (!action) return { finding, message: result?.error, stepId: invocation.id };
  return {
    finding: `${finding} after its action${place(action.node)} ${endingOf(action.result!).predicate}`,
    message: result?.error,
    stepId: action.id,
  };
}

function failedLoop({ lastAction: action }: Invocation, stop: Stop): Diagnosis {
  if (!action?.result || !hasActionFailed(action)) {
    const finding = `The workflow failed${place(stop.node)}${reason(stop)}`;
    return { finding, message: stop.message, stepId: stop.stepId };
  }
  const where = place(action.node ?? stop.node);
  const finding = `The workflow failed${where} when its command ${endingOf(action.result).predicate}${reason(stop)}`;
  // For an ordinary failure, the stop's message only repeats the exit code.
  const addsToReceipt = stop.code !== 'workflow.until.command-failed';
  return {
    finding,
    message: causeOf(action) ?? (addsToReceipt ? stop.message : undefined),
    stepId: action.id,
  };
}

function failedAction(action: Action): Diagnosis {
  const ending = endingOf(action.result!).predicate;
  return {
    finding: `The workflow failed${place(action.node)} when its command ${ending} (the loop's stop was not recorded)`,
    message: causeOf(action),
    stepId: action.id,
  };
}

function heldLoop(stop: Stop): Diagnosis {
  const phrase = HELD_PHRASES.get(stop.state) ?? `The workflow stopped as ${stop.state}`;
  return {
    finding: `${phrase}${place(stop.node)}${reason(stop)}`,
    message: stop.message,
    advice:
      stop.state === 'blocked'
        ? 'This is how the loop hands control back. Do what it asks, then run it again.'
        : undefined,
    stepId: stop.stepId,
  };
}

function cutOff(invocation: Invocation): Diagnosis {
  const action = openAction(invocation);
  const during = action ? ` during its action${place(action.node)}` : '';
  return {
    finding: `${subjectOf(invocation)} was cut off${during}, with no end recorded`,
    advice:
      action || invocation.position || invocation.command?.isOtherProgram
        ? 'The process was killed, or was still running when the trace was copied.'
        : 'The CLI rejected one of its options, or the process was killed or is still running.',
    stepId: (action ?? invocation).id,
  };
}

function subjectOf(invocation: Invocation): string {
  return invocation.command ? `The command "${nameOf(invocation)}"` : 'A command whose start was lost';
}

function place(node: string | undefined): string {
  return node ? ` at ${node}` : '';
}

function reason({ code }: Stop): string {
  return code ? ` (${code})` : '';
}
