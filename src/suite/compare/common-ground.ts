/* What can be compared of two runs that were not logged, or not read, in the same way. */
import type { Run, Step } from '../../model/report.ts';

/** Before calls had actions, a session's key was its agent. */
const AGENT_KEY = /^(?:claude-code|codex|codex:subagent)$/;

export function isConversation({ steps }: Run): boolean {
  return steps.some(({ kind }) => kind === 'turn');
}

export function isKeyedByAgent({ key }: Run): boolean {
  return AGENT_KEY.test(key);
}

/** One was stored before calls had actions, which cannot be worked out without the trace. */
export function haveUnlikeSteps(a: Run, b: Run): boolean {
  const [older, newer] = hasTypedSteps(a) ? [b, a] : [a, b];
  const isOfAgent = older.key.startsWith('otlp:')
    ? older.steps.some(({ kind, type }) => kind === 'call' || type === 'model')
    : isKeyedByAgent(older);
  return isOfAgent && hasTypedSteps(newer) && !hasTypedSteps(older);
}

function hasTypedSteps({ steps }: Run): boolean {
  return steps.some(({ call, model, event }) => call ?? model ?? event);
}

export function areOfTwoAgents(a: Run, b: Run): boolean {
  return a.producer.name !== b.producer.name && isConversation(a) && isConversation(b);
}

/** A run without what its agent logs, names or words in its own way. */
export function workOf(run: Run): Run {
  const parents = new Set(run.steps.map(({ parentId }) => parentId));
  const steps = run.steps
    .filter((step) => parents.has(step.id) || !isBookkeeping(step))
    .map((step): Step => {
      const does = step.call?.does;
      const key = does === 'search' || does === 'delegate' ? does : step.key;
      const isOfProgram = does === 'run' && step.status !== 'refused';
      return { ...step, key, message: isOfProgram ? step.message : undefined, evidence: [] };
    });
  return { ...run, steps, evidence: [] };
}

function isBookkeeping({ kind, status, call, name, event }: Step): boolean {
  // Plans, polls and tool searches. A tool of an MCP server is the user's own.
  if (call) return status === 'ok' && call.does === 'other' && !/__|\./.test(name);
  return kind === 'step' && (status === 'ok' || event?.what === 'retry');
}
