import type { DraftRun } from '../../model/draft.ts';
import type { Step } from '../../model/report.ts';
import type { Session } from './session.ts';

type Verdict = Pick<DraftRun, 'outcome' | 'diagnosis'>;

const STILL_RUNNING = 'The session was still running when its log was read, or it was killed.';

/** The log has no end record, so its last turn decides; in a subagent's log given alone, its last step. */
export function verdictOn({ main, subagents, openCalls }: Session): Verdict {
  const thread = main.standing ? main : [...subagents.values()].at(-1);
  if (!thread?.standing) return { outcome: 'unknown' };
  const turnStart = thread.steps.findLastIndex(({ kind }) => kind === 'turn');
  const steps = thread.steps.slice(Math.max(0, turnStart));

  if (thread.standing === 'failed') {
    const { id, message } = steps.findLast(({ key }) => key === 'API error') ?? {};
    return {
      outcome: 'failed',
      diagnosis: { finding: 'The last request to the model failed', message, stepId: id },
    };
  }
  if (thread.standing === 'interrupted') return { outcome: 'stopped', diagnosis: interruption(steps) };

  const open = new Set([...openCalls.values()].map(({ step }) => step));
  const unanswered = steps.findLast((step) => open.has(step));
  if (unanswered) {
    const finding = `${unanswered.name} was called, and no result was recorded`;
    return { outcome: 'stopped', diagnosis: { finding, advice: STILL_RUNNING, stepId: unanswered.id } };
  }
  if (thread.standing === 'answered') return { outcome: 'ok' };
  const finding = 'The log ends before the model answered';
  return { outcome: 'stopped', diagnosis: { finding, advice: STILL_RUNNING, stepId: steps.at(-1)?.id } };
}

function interruption(steps: readonly Step[]): DraftRun['diagnosis'] {
  const sinceResponse = steps.slice(steps.findLastIndex(({ type }) => type === 'model') + 1);
  const limit = sinceResponse.find(({ key }) => key === 'turn limit');
  if (limit) return { finding: 'The turn limit was reached before the model answered', stepId: limit.id };
  const call = sinceResponse.find(
    ({ kind, status }) => kind === 'call' && (status === 'refused' || status === 'unfinished'),
  );
  if (call?.status === 'refused')
    return { finding: `${call.name} was denied, and the user stopped the last turn`, stepId: call.id };
  return call
    ? { finding: `The user interrupted the last turn during ${call.name}`, stepId: call.id }
    : {
        finding: 'The user interrupted the last turn',
        stepId: steps.findLast(({ key }) => key === 'interrupt')?.id,
      };
}
