import type { DraftRun } from '../../model/draft.ts';
import { compareText } from '../../report/order.ts';
import type { Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import type { Decision, Step, Usage } from '../../model/report.ts';
import { fact, facts, optionalFact } from '../facts.ts';
import { NONE } from '../shared.ts';
import { endOf, type CallTree } from './call-tree.ts';
import { matchGates } from './gates.ts';
import { draftSteps, type JoinedRun } from './steps.ts';
import type { Answer, RunEvents, Startup } from './trail.ts';
import { verdictOn } from './verdict.ts';

const keyOf = remembered((actor: string, capability: string) => `governed:${actor}:${capability}`);
const producerOf = remembered((version?: string) => ({ name: 'IVYX', version }));

/** `tree` has at least one call, and `answers` are in the order they were given. */
export function draftRun(
  events: RunEvents,
  tree: CallTree,
  answers: readonly Answer[],
  startup: Startup | undefined,
): DraftRun {
  const run: JoinedRun = {
    events,
    tree,
    gates: matchGates(tree.calls, events.gates),
    answers: new Map(answers.map((answer) => [answer.callId, answer])),
  };
  const root = tree.topLevel[0]!;
  const isAgent = events.agentStart !== undefined || events.turns !== undefined;
  const steps = draftSteps(run);
  const { outcome, diagnosis } = verdictOn(run);
  const { start } = tree.calls[0]!;
  const end = tree.calls.reduce((latest, call) => Math.max(latest, endOf(call) ?? latest), -Infinity);
  const paths = new Set(events.paths);
  for (const { source } of answers) paths.add(source.path);
  if (startup) paths.add(startup.path);
  return {
    id: events.id,
    key: keyOf(root.actor?.key ?? 'actor', root.capability),
    title: isAgent ? `Agent run (${root.capability})` : root.capability,
    outcome,
    diagnosis,
    producer: producerOf(startup?.version),
    traceId: events.id,
    actor: root.actor?.label,
    start,
    duration: start === undefined ? undefined : end - start,
    usage: events.agentEnd?.usage ?? totalUsage(steps),
    sources: [...paths].sort(compareText),
    evidence: (isAgent ? agentEvidence(events) : []).concat(unmatchedGates(run)),
    steps,
    transitions: NONE,
    stops: NONE,
    decisions: answers.map((answer) => toDecision(answer, events)),
    withheld: [events.withheld, events.replies],
  };
}

function totalUsage(steps: readonly Step[]): Usage | undefined {
  let total: Usage | undefined;
  for (const { usage } of steps) {
    if (!usage) continue;
    total ??= { inputTokens: 0, outputTokens: 0 };
    total.inputTokens += usage.inputTokens;
    total.outputTokens += usage.outputTokens;
  }
  return total;
}

function agentEvidence({ agentStart, agentEnd, turns }: RunEvents): Evidence[] {
  const agent = facts('Agent', [
    optionalFact('Stance', agentStart?.stance),
    fact('Turns', turns?.size ?? 0),
    fact('Finish reason', agentEnd?.reason),
  ]);
  return [agent, ...(agentStart?.content ?? []), ...(agentEnd?.content ?? [])];
}

function unmatchedGates({ events, gates }: JoinedRun): Evidence[] {
  if (events.gates.length === 0) return NONE;
  const matched = new Set(gates.values());
  return events.gates.flatMap((gate): Evidence[] => {
    if (matched.has(gate)) return [];
    return gate.reason
      ? [{ type: 'error', title: 'Negative result', message: gate.reason }, gate.facts]
      : [gate.facts];
  });
}

function toDecision({ runId, callId, ...decision }: Answer, { calls, evaluations }: RunEvents): Decision {
  const isStep = callId !== undefined && (calls.has(callId) || evaluations.has(callId));
  return { ...decision, stepId: isStep ? callId : undefined };
}
