import { parseTime } from '../../input/time.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Step } from '../../model/report.ts';
import { fact, facts, marked, optionalFact } from '../facts.ts';
import { byStart, endOf, type CallTree } from './call-tree.ts';
import type { Answer, Call, Evaluation, Gate, Joined, Rule, RunEvents, Turn } from './trail.ts';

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

export function draftSteps(run: JoinedRun): Step[] {
  const turns = new Map<string | undefined, Step>();
  for (const turn of run.events.turns.values()) turns.set(turn.id, turnStep(turn));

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
      evaluation: run.events.evaluations.get(call.id),
      stages: pipelineId === undefined ? undefined : run.events.stagesByPipeline.get(pipelineId),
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
  const { drafted } = call;
  const { parentId, usage, gate, answer, evaluation, stages } = joined;
  const isCurrent =
    drafted &&
    drafted.parentId === parentId &&
    drafted.usage === usage &&
    drafted.gate === gate &&
    drafted.answer === answer &&
    drafted.evaluation === evaluation &&
    drafted.stages === stages;
  if (isCurrent) return drafted.step;
  call.drafted = { parentId, usage, gate, answer, evaluation, stages, step: callStep(call, joined) };
  return call.drafted.step;
}

function callStep(call: Call, { parentId, usage, gate, answer, evaluation, stages }: Joined): Step {
  const message = call.message ?? gate?.reason;

  const evidence: Evidence[] = [];
  if (message !== undefined || call.errorCode !== undefined) {
    const title = ERROR_TITLES.get(call.status) ?? 'Negative result';
    evidence.push({ type: 'error', title, code: call.errorCode, message });
  }
  if (gate) evidence.push(gate.facts);
  if (stages) evidence.push(stages);
  if (answer) evidence.push(answerFacts(answer));
  evidence.push(policyFacts(call, evaluation));
  if (call.status !== 'unfinished') evidence.push(callFacts(call), ...call.content);
  return {
    id: call.id,
    key: `call:${call.capability}`,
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

function policyFacts({ status, rule, argsBinding }: Call, evaluation: Evaluation | undefined): Evidence {
  const isStopped = status === 'held' || status === 'refused';
  return facts('Policy', [
    status === 'unfinished' ? fact('Allowed', evaluation?.isAllowed) : undefined,
    (isStopped ? fact : optionalFact)('Rule', rule && nameRule(rule)),
    optionalFact('Rule effect', rule?.effect),
    optionalFact('Policy digest', rule?.digest),
    optionalFact('Risk', evaluation?.risk),
    optionalFact('Actions', evaluation?.actions),
    fact('Arguments binding', argsBinding ?? evaluation?.argsBinding),
  ]);
}

function callFacts(call: Call): Evidence {
  return facts('Call', [
    fact('Actor', call.actor?.label),
    optionalFact('Origin', call.origin),
    optionalFact('Model', call.model),
    optionalFact('Egress', call.egress),
    marked('volatile', optionalFact('Workspace', call.workspace, 'path')),
  ]);
}

function answerFacts({ kind, approver, scope }: Answer): Evidence {
  return facts('Decision', [fact('Answer', kind), fact('By', approver), fact('Scope', scope)]);
}
