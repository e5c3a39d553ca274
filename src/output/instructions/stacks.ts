import { AGENTS } from '../../instructions/agents/index.ts';
import type { Document } from '../../instructions/queries/answers.ts';
import { createQueries } from '../../instructions/queries/index.ts';
import { sum } from '../../common/collections.ts';
import { describePlace } from '../wording/instructions.ts';
import { History, isJoined } from '../../instructions/session/history.ts';
import { isContextOf } from '../../instructions/session/overlay.ts';
import { summarizeSession } from '../../instructions/session/summary.ts';
import { leadingRun } from '../../report/outcome.ts';
import type { Run } from '../../model/report.ts';
import type { AgentName, Instructions } from '../../model/snapshot.ts';
import { plural } from '../../common/units.ts';

/** What one agent loads, for the outputs that cannot ask. */
export interface Stack {
  /** "Claude Code gets 3 files, about 900 tokens". */
  headline: string;
  /** The context, and the agent version that the rules were checked against. */
  setting: string;
  sent: Document[];
  others: Document[];
}

/** The report's own agent first, then the others that have files here. The leading session's log corrects its agent's. */
export function stacksOf({ snapshot, context }: Instructions, runs: readonly Run[]): Stack[] {
  const run = leadingRun(runs.filter(isJoined));
  const history = run && new History(run, snapshot);
  const queries = createQueries(snapshot, history);
  return [...new Set([context.agent, ...queries.agentsInUse()])].map((agent) => {
    const { documents } = queries.effective({ ...context, agent });
    const sent = documents.filter((document) => document.active);
    const { checkedVersion, evidence } = AGENTS[agent];
    const session = history && isContextOf(history, { ...context, agent }) && summarizeSession(history);
    const basis = session
      ? [session.basis, ...session.notes].join(' ')
      : `Predicted from rules ${evidence === 'observed' ? 'checked against' : 'documented for'} ${checkedVersion}.`;
    return {
      headline: describeStack(agent, sent),
      setting: `${describePlace(context)}. ${basis}`,
      sent,
      others: documents.filter((document) => !document.active),
    };
  });
}

export function describeStack(agent: AgentName, sent: readonly Document[]): string {
  const { label } = AGENTS[agent];
  if (sent.length === 0) return `${label} gets no instruction file`;
  const tokens = sum(sent.map((document) => document.tokens));
  return `${label} gets ${plural(sent.length, 'file')}, about ${plural(tokens, 'token')}`;
}
