import type { Usage } from '../../model/report.ts';
import { activityOf, type Moment } from './moments.ts';

/** One request to the model by the agent itself. A subagent has a context of its own. */
export interface Request {
  usage: Usage;
  stepId: string;
  /** The prompts and calls since the request before. */
  after: Moment[];
  followsCompaction: boolean;
}

export function requestsOf(moments: readonly Moment[]): Request[] {
  const requests: Request[] = [];
  let since: Moment[] = [];
  for (const moment of moments.filter(({ depth }) => depth === 0).flatMap(withLeads)) {
    const response = moment.activity === 'answer' ? moment.step : undefined;
    if (response?.usage?.inputTokens) {
      requests.push({
        usage: response.usage,
        stepId: response.id,
        after: since.filter(({ activity }) => activity !== 'event'),
        followsCompaction: since.some(({ step }) => step.type === 'compaction'),
      });
      since = [];
    }
    if (moment.activity !== 'answer') since.push(moment);
  }
  return requests;
}

function withLeads(moment: Moment): Moment[] {
  const leads = moment.leads?.map((step) => ({ ...moment, step, activity: activityOf(step)! })) ?? [];
  return [...leads, moment];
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
