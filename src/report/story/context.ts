import type { Usage } from '../../model/report.ts';
import type { Moment } from './moments.ts';

/** One request to the model by the agent itself. A subagent has a context of its own. */
export interface Request {
  usage: Usage;
  /** The position of the moment that its response is, or leads to. */
  moment: number;
  stepId: string;
  /** The prompts and calls since the request before. */
  after: Moment[];
  followsCompaction: boolean;
}

export function requestsOf(moments: readonly Moment[]): Request[] {
  const requests: Request[] = [];
  let since: Moment[] = [];
  moments.forEach((moment, position) => {
    if (moment.depth > 0) return;
    const response = moment.activity === 'answer' ? moment.step : moment.lead;
    if (response?.usage?.inputTokens) {
      requests.push({
        usage: response.usage,
        moment: position,
        stepId: response.id,
        after: since.filter(({ activity }) => activity !== 'event'),
        followsCompaction: since.some(({ step }) => step.type === 'compaction'),
      });
      since = [];
    }
    if (moment.activity !== 'answer') since.push(moment);
  });
  return requests;
}

/** The largest rises from one request to the next, the largest first. */
export function jumpsOf(requests: readonly Request[], limit: number): { position: number; rise: number }[] {
  return requests
    .map(({ usage }, position) => ({
      position,
      rise: usage.inputTokens - (requests[position - 1]?.usage.inputTokens ?? Infinity),
    }))
    .filter(({ rise }) => rise > 0)
    .sort((a, b) => b.rise - a.rise)
    .slice(0, limit);
}
