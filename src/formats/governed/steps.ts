import { parseTime } from '../../input/time.ts';
import type { Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import type { Step } from '../../model/report.ts';
import { commonFact, fact, facts, optionalFact, present } from '../facts.ts';
import { byStart, endOf, type CallTree } from './call-tree.ts';
import type { Answer, Call, Gate, Joined, Rule, RunEvents, Turn } from './trail.ts';

/** One run with its events joined. */
export interface JoinedRun {
  events: RunEvents;
  tree: CallTree;
  gates: Map<Call, Gate>;
  /** The last answer for each call, by the call's id. */
  answers: Map<string | undefined, Answer>;
}

const ERROR_TITLES = new Map([
  ['failed', 'Error'],
  ['held', 'Held for approval'],
  ['refused', 'Refused'],
  ['unfinished', 'Not allowed'],
]);

const keyOf = remembered((capability: string) => `call:${capability}`);

export function draftSteps(run: JoinedRun): Step[] {
  const turns = new Map<string | undefined, Step>();
  for (const turn of run.events.turns?.values() ?? []) turns.set(turn.id, turnStep(turn));

  const steps = run.tree.calls.map((call) => {
    const parentCall = run.tree.parents.get(call);
    const turn = parentCall ? undefined : turns.get(call.parentId);
    if (turn) stretchOver(turn, call);
    const gate = run.gates.get(call);
    const pipelineId = gate?.pipelineId ?? call.pipelineId;
    return stepOf(call, {
      parentId: (parentCall ?? turn)?.id,
      // A turn repeats the token counts of its model call.
      usage: (parentCall ?? turn)?.usage ? undefined : call.usage,
      gate,
      answer: run.answers.get(call.id),
      stages: pipelineId === undefined ? undefined : run.events.stagesByPipeline?.get(pipelineId),
    });
  });
  return turns.size === 0 ? steps : steps.concat([...turns.values()]).sort(byStart);
}

function turnStep({ id, index, repliedAt, latency, usage, source, content }: Turn): Step {
  return {
    id: `turn-${id}`,
    key: 'turn',
    name: index === undefined ? 'Turn' : `Turn ${index + 1}`,
    kind: 'turn',
    status: 'ok',
    start: repliedAt === undefined ? undefined : parseTime(repliedAt - (latency ?? 0)),
    duration: latency,
    usage,
    source,
    evidence: content,
  };
}

function stretchOver(turn: Step, call: Call): void {
  if (call.start === undefined) return;
  const end = Math.max(endOf(turn) ?? -Infinity, endOf(call)!);
  turn.start = Math.min(turn.start ?? Infinity, call.start);
  turn.duration = end - turn.start;
}

function stepOf(call: Call, joined: Joined): Step {
  const { parentId, usage, gate, answer, stages } = joined;
  if (gate ?? answer ?? stages) return callStep(call, joined);
  const { step } = call;
  return step && step.parentId === parentId && step.usage === usage
    ? step
    : (call.step = callStep(call, joined));
}

function callStep(call: Call, { parentId, usage, gate, answer, stages }: Joined): Step {
  const message = call.message ?? gate?.reason;
  const evidence = present([
    errorOf(call, message),
    gate?.facts,
    stages,
    answer && answerFacts(answer),
    policyFacts(call),
    call.facts,
    call.input,
    call.output,
  ]);
  return {
    id: call.id,
    key: keyOf(call.capability),
    name: call.capability,
    kind: 'call',
    status: call.status,
    summary: summarise(call, gate, answer),
    message,
    warning: call.isNegative ? 'negative result' : undefined,
    start: call.start,
    duration: call.duration,
    source: call.source,
    evidence,
    parentId,
    usage,
  };
}

function errorOf({ status, errorCode: code }: Call, message: string | undefined): Evidence | undefined {
  if (message === undefined && code === undefined) return undefined;
  return { type: 'error', title: ERROR_TITLES.get(status) ?? 'Negative result', code, message };
}

function summarise(call: Call, gate: Gate | undefined, answer: Answer | undefined): string | undefined {
  if (call.status === 'unfinished') return 'no result recorded';
  if (call.status === 'failed') return call.errorCode;
  if (gate?.id) return `gate ${gate.id} failed`;
  const rule = call.rule && nameRule(call.rule);
  if (call.status === 'ok') return call.model ?? (rule && `allowed under ${rule}`);
  return [rule ?? call.errorCode, answer && `then ${answer.kind}`].filter(Boolean).join(', ') || undefined;
}

function nameRule({ template = 'policy', index }: Rule): string {
  return index === undefined ? template : `${template} rule ${index}`;
}

function policyFacts({ status, isAllowed, rule, request, argsBinding }: Call): Evidence {
  const isStopped = status === 'held' || status === 'refused';
  return facts('Policy', [
    status === 'unfinished' ? fact('Allowed', isAllowed) : undefined,
    (isStopped ? fact : optionalFact)('Rule', rule && nameRule(rule)),
    commonFact('Rule effect', rule?.effect),
    commonFact('Policy digest', rule?.digest),
    commonFact('Risk', request?.risk),
    commonFact('Actions', request?.actions),
    fact('Arguments binding', argsBinding ?? request?.argsBinding),
  ]);
}

function answerFacts({ kind, approver, scope }: Answer): Evidence {
  return facts('Decision', [fact('Answer', kind), fact('By', approver), fact('Scope', scope)]);
}
