import type { DraftRun } from '../../model/draft.ts';
import type { StepStatus } from '../../model/report.ts';
import type { Thread, Turn } from './thread.ts';

const CUT_OFF = 'The session was cut off, is still running, or is waiting for an approval.';
const UNLOGGED_ERROR =
  'Older versions of Codex do not log a failed request to the model. The terminal may show the cause.';

/** Without turn events, an answer is the only sign of an end. */
export function hasEnded(turn: Turn): boolean {
  return turn.end !== undefined || turn.error !== undefined || (!turn.isLogged && turn.isAnswered === true);
}

export function statusOf(turn: Turn): StepStatus {
  if (turn.end === 'aborted' || !hasEnded(turn)) return 'unfinished';
  if (turn.error) return 'failed';
  return turn.end === 'unanswered' ? 'unfinished' : 'ok';
}

/** The last turn of the root thread decides. */
export function verdictOf(root: Thread): Pick<DraftRun, 'outcome' | 'diagnosis'> {
  const turn = root.turns.at(-1);
  if (!turn) return { outcome: 'unknown', diagnosis: { finding: 'The session holds no turn' } };
  const { id, name } = turn.step;
  const status = statusOf(turn);
  if (status === 'ok') return { outcome: 'ok' };
  if (status === 'failed') {
    const { code, message } = turn.error ?? {};
    const finding = code && code !== 'other' ? `${name} failed with ${code}` : `${name} failed`;
    return { outcome: 'failed', diagnosis: { finding, message, stepId: id } };
  }

  if (turn.end === 'unanswered') {
    const finding = `${name} ended without an answer, and no error was recorded`;
    return { outcome: 'stopped', diagnosis: { finding, advice: UNLOGGED_ERROR, stepId: id } };
  }

  const call = root.steps.findLast(
    (step) => step.parentId === id && step.kind === 'call' && step.status === 'unfinished',
  );
  if (turn.end === 'aborted') {
    const finding = `${name} was interrupted${call ? ` during a call of ${call.name}` : ''}`;
    return { outcome: 'stopped', diagnosis: { finding, stepId: call?.id ?? turn.abortStepId } };
  }
  const finding = `The log ends in ${name.toLowerCase()}, ${call ? `before a call of ${call.name} returned` : 'with no end recorded'}`;
  const advice = call || turn.isLogged ? CUT_OFF : `${CUT_OFF} ${UNLOGGED_ERROR}`;
  return { outcome: 'stopped', diagnosis: { finding, advice, stepId: call?.id ?? id } };
}
