import type { ErrorEvidence, Evidence } from '../../model/evidence.ts';
import { facts, marked, optionalFact, present } from '../facts.ts';
import type { Action, ActionResult, StepBody, Receipt } from './spans.ts';

export function describeAction(action: Action): StepBody {
  const { node = 'action', command, result } = action;
  const hasFailed = hasActionFailed(action);
  const details = present([
    result?.receipt && receiptFacts(result.receipt),
    facts('Action', [
      optionalFact('Command', action.commandLine, 'command'),
      optionalFact('Route reason', action.reason),
      optionalFact('Effect', action.effect),
      optionalFact('Required resources', action.required),
      optionalFact('Recommended resources', action.recommended),
      marked('volatile', optionalFact('Revision', action.revision)),
    ]),
    result?.receipt?.outputTail,
  ]);
  return {
    key: command ? `action:${node}:${command.key}` : `action:${node}`,
    name: node,
    status: !result ? 'unfinished' : hasFailed ? 'failed' : 'ok',
    summary: result && hasFailed ? endingOf(result).summary : command?.name,
    message: hasFailed ? causeOf(action) : undefined,
    evidence: hasFailed ? [...errorsOf(action), ...details] : details,
  };
}

export function hasActionFailed({ result }: Action): boolean {
  return result !== undefined && result.outcome !== 'success';
}

/** The most exact account of a failure: the child's own error is one line, its stderr many. */
export function causeOf({ child, result }: Action): string | undefined {
  return child?.result?.error ?? result?.error ?? result?.receipt?.errorTail;
}

/** How a command ended: as a few words, and as the predicate of a sentence. */
export function endingOf({ outcome, receipt }: ActionResult): { summary: string; predicate: string } {
  if (outcome === 'launch-error') return { summary: 'not launched', predicate: 'could not be launched' };
  const { signal, exitCode, timedOut } = receipt ?? {};
  const ending = signal
    ? { summary: `killed by ${signal}`, predicate: `was killed by ${signal}` }
    : exitCode === undefined
      ? undefined
      : { summary: `exit code ${exitCode}`, predicate: `exited with code ${exitCode}` };
  if (!timedOut) return ending ?? { summary: outcome, predicate: 'did not succeed' };
  return { summary: 'timed out', predicate: ending ? `timed out and ${ending.predicate}` : 'timed out' };
}

function errorsOf({ child, result }: Action): ErrorEvidence[] {
  const error = child?.result?.error ?? result?.error;
  const tail = result?.receipt?.errorTail;
  const errors: ErrorEvidence[] = [];
  if (error && !tail?.includes(error)) errors.push({ type: 'error', title: 'Error', message: error });
  if (tail) errors.push({ type: 'error', title: 'Errors in stderr', message: tail });
  return errors;
}

function receiptFacts(receipt: Receipt): Evidence {
  return facts('Receipt', [
    optionalFact('Exit code', receipt.exitCode),
    optionalFact('Signal', receipt.signal),
    optionalFact('Timed out', receipt.timedOut || undefined),
    marked('volatile', optionalFact('stdout', receipt.stdout)),
    marked('volatile', optionalFact('stderr', receipt.stderr)),
  ]);
}
