import type { Diagnosis, Ending, Step } from '../../model/report.ts';

const LIMITS: Record<NonNullable<Ending['limit']>, string> = {
  turns: 'The turn limit was reached before the model answered',
  tokens: 'The run reached a token limit',
  context: 'The context window was full before the model answered',
  cost: 'The cost limit was reached before the model answered',
  time: 'The time limit ended the run',
};

const STILL_RUNNING =
  'The agent was killed, is waiting for an approval, or was still running when its log was read.';
const UNLOGGED_ERROR =
  'Some agents do not log a failed request to the model. The terminal may show the cause.';

/** `steps` are the run's, masked and worded. */
export function describeEnding(ending: Ending, steps: readonly Step[]): Omit<Diagnosis, 'headline'> {
  const step = steps.findLast(({ id }) => id === ending.stepId);
  return { ...wordsFor(ending, step), ...(step && { stepId: step.id }) };
}

function wordsFor({ how, limit }: Ending, step: Step | undefined): Omit<Diagnosis, 'headline'> {
  const call = step?.kind === 'call' ? step : undefined;
  switch (how) {
    case 'error':
    case 'crash':
      return {
        finding: how === 'error' ? 'The last request to the model failed' : 'The run ended on an error',
        ...(step?.message && { message: step.message }),
      };
    case 'limit':
      if (limit === 'tokens' && step?.key !== 'limit')
        return { finding: 'The last response was cut off at the token limit' };
      return { finding: limit ? LIMITS[limit] : 'A limit was reached before the model answered' };
    case 'forfeit':
      return { finding: 'The agent gave the task up' };
    case 'refusal':
      return { finding: 'The model refused to answer' };
    case 'filtered':
      return { finding: 'A content filter stopped the last response' };
    case 'unanswered':
      return {
        finding: 'The last turn ended without an answer, and no error was recorded',
        advice: UNLOGGED_ERROR,
      };
    case 'interrupted':
      if (call?.status === 'refused')
        return { finding: `${call.name} was denied, and the user stopped the last turn` };
      return { finding: `The user interrupted the last turn${call ? ` during ${call.name}` : ''}` };
    case 'cut-off':
      return {
        finding:
          call?.status === 'unfinished'
            ? `${call.name} was called, and no result was recorded`
            : 'The log ends before the model finished',
        advice: STILL_RUNNING,
      };
  }
}
