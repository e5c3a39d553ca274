/* What can be compared of two runs that were not logged, or not read, in the same way. */
import type { Run, Step } from '../../model/report.ts';
import { keysOfRounds, withoutRounds } from './rounds.ts';

/** Before calls had actions, a session's key was its agent. */
const AGENT_KEY = /^(?:claude-code|codex|codex:subagent)$/;

const MARKER_START = '[redacted:';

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

export function hasTypedSteps({ steps }: Run): boolean {
  return steps.some(({ call, model, event }) => call ?? model ?? event);
}

/** The two runs as they are to be aligned: the same objects, where all of them can be compared. */
export function commonGround(goodRun: Run, badRun: Run): [Run, Run] {
  const [good, bad] = [maskedLike(goodRun, badRun), maskedLike(badRun, goodRun)];
  const rounds = new Set([good, bad].flatMap(keysOfRounds));
  const bare = (run: Run): Run => (rounds.size > 0 ? withoutRounds(run, rounds) : run);
  return areOfTwoAgents(good, bad) ? [workOf(bare(good)), workOf(bare(bad))] : [bare(good), bare(bad)];
}

/** One side may mask a name that the other shows, as an earlier release did. At the same place, that is no other step. */
function maskedLike(run: Run, other: Run): Run {
  const steps = run.steps.map((step, index) => {
    const masked = other.steps[index];
    const [start, ...rest] = masked?.key.split(MARKER_START) ?? [];
    const isSame = rest.length > 0 && step.key.startsWith(start!) && !step.key.includes(MARKER_START);
    return isSame ? { ...step, key: masked!.key, message: undefined } : step;
  });
  return steps.every((step, index) => step === run.steps[index]) ? run : { ...run, steps };
}

function areOfTwoAgents(a: Run, b: Run): boolean {
  const isOfAgent = (run: Run): boolean => isConversation(run) || run.steps.some(({ call }) => call);
  return a.producer.name !== b.producer.name && isOfAgent(a) && isOfAgent(b) && [a, b].some(isConversation);
}

/** A run without what its agent logs, names or words in its own way. */
function workOf(run: Run): Run {
  const parents = new Set(run.steps.map(({ parentId }) => parentId));
  const steps = run.steps
    .filter((step) => parents.has(step.id) || !isBookkeeping(step))
    .map((step): Step => {
      const does = step.call?.does;
      const key = does === 'search' || does === 'delegate' ? does : step.key;
      const kind = step.kind === 'span' && step.parentId === undefined ? 'turn' : step.kind;
      return { ...step, key, kind, message: undefined, evidence: [] };
    });
  return { ...run, steps, evidence: [] };
}

function isBookkeeping({ kind, type, status, call, name, event }: Step): boolean {
  // Plans, polls and tool searches. A tool of an MCP server is the user's own.
  if (call) return status === 'ok' && call.does === 'other' && !/__|\./.test(name);
  return (kind === 'step' || type === 'model') && (status === 'ok' || event?.what === 'retry');
}
