import type { Evidence, Fact } from '../../model/evidence.ts';
import type { Position, Stop } from '../../model/report.ts';
import { fact, facts, inferredFact, marked, optionalFact, present } from '../facts.ts';
import { endingOf, hasActionFailed } from './action-step.ts';
import type { Action, Invocation, StepBody } from './spans.ts';
import type { Trace } from './trace.ts';

type Verdict = Pick<StepBody, 'status' | 'summary' | 'message'>;

export function describeInvocation(invocation: Invocation, trace: Trace): StepBody {
  const { command, result, measurements } = invocation;
  const excuse = excuseForNoEnd(invocation, trace);
  const { status, summary, message } = judge(invocation, excuse !== undefined);
  const evidence: Evidence[] = result?.error
    ? [{ type: 'error', title: 'Error', message: result.error }]
    : [];
  for (const { stop, nextCommand } of invocation.stops ?? []) evidence.push(stopFacts(stop, nextCommand));
  evidence.push(
    facts('Invocation', [
      fact('Arguments', invocation.commandLine, 'command'),
      optionalFact('Graph position', invocation.position && describePosition(invocation.position)),
      endFact(invocation, excuse),
      marked('volatile', optionalFact('Invocation id', invocation.invocationId)),
    ]),
  );
  if (measurements)
    evidence.push({ type: 'attempts', title: 'Measurements', attempts: measurements.slice() });
  const key = `invocation:${command?.key ?? 'unknown'}`;
  return { key, name: nameOf(invocation), status, summary, message, evidence: present(evidence) };
}

export function nameOf({ command, invocationId }: Invocation): string {
  return command?.name ?? (invocationId ? 'unknown command' : 'command begun with tracing off');
}

/** Another program can go on after its loop has stopped, and fail there. */
export function lastStop({ stops, command, result }: Invocation): Stop | undefined {
  const stop = stops?.at(-1)?.stop;
  const hasFailedLater = command?.isOtherProgram && result?.isSuccess === false && stop?.status !== 'failed';
  return hasFailedLater ? undefined : stop;
}

/** A loop stops at a failed action and still ends with `success`, so a lost stop must not make it ok. */
export function failureWithoutStop({ stops, result, lastAction, command }: Invocation): Action | undefined {
  // Another program need not record stops, and may have recovered.
  if (command?.isOtherProgram) return undefined;
  return !stops && result?.isSuccess && lastAction && hasActionFailed(lastAction) ? lastAction : undefined;
}

export function describePosition({ node, state }: Position): string {
  return node ? `${node} (${state})` : state;
}

/** Why an invocation has no `cli.completed` although nothing was lost. */
export function excuseForNoEnd(invocation: Invocation, trace: Trace): string | undefined {
  const { command, launcher } = invocation;
  if (invocation.end) return undefined;
  if (!invocation.invocationId) return 'a command that began with tracing off records no end';
  if (launcher?.result?.receipt) return "taken from its parent's receipt";
  if (command?.isHelp) return 'help and version calls exit without an end event';
  const isExport = command?.words[0] === 'debug' && command.words[1] === 'export';
  const isClosingExport = trace.isReplay && isExport && invocation.first.event === trace.events;
  return isClosingExport ? 'this command wrote the replay, and ended after it' : undefined;
}

/** A failed loop still ends with `success`, so its stop is asked first. */
function judge(invocation: Invocation, isExcused: boolean): Verdict {
  const { result, launcher } = invocation;
  const stop = lastStop(invocation);
  if (stop && stop.status !== 'ok') {
    const summary = stop.node ? `${stop.state} at ${stop.node}` : stop.state;
    return { status: stop.status, summary, message: stop.message };
  }
  if (failureWithoutStop(invocation)) return { status: 'failed', summary: 'no stop recorded' };
  if (stop && result) return { status: 'ok', summary: 'workflow complete' };
  if (result) return result.isSuccess ? { status: 'ok' } : { status: 'failed', message: result.error };
  if (!isExcused) return { status: 'unfinished', summary: 'no end recorded' };
  if (!launcher?.result?.receipt) return { status: 'ok' };
  return { status: hasActionFailed(launcher) ? 'failed' : 'ok', summary: endingOf(launcher.result).summary };
}

function endFact({ end }: Invocation, excuse: string | undefined): Fact | undefined {
  if (end) return undefined;
  return excuse ? inferredFact('End', excuse) : fact('End', undefined);
}

function stopFacts(stop: Stop, nextCommand: string | undefined): Evidence {
  return facts('Loop stop', [
    fact('State', stop.state),
    fact('Reason code', stop.code),
    optionalFact('Node', stop.node),
    // After a failure, this is the command that the failed action already shows.
    stop.status === 'failed' ? undefined : optionalFact('Next command', nextCommand, 'command'),
  ]);
}
