/* Copies the named fields of a payload. Nothing else of a record is kept. */
import { stringOf } from '../../conversation/parts.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import { parseTime } from '../../input/time.ts';
import type { Attempt, Attempts, ContentKind, Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import type { Location, StepStatus, Usage } from '../../model/report.ts';
import type { Intake, RunIntake } from '../../redact/intake.ts';
import { fact, facts, marked, optionalFact } from '../facts.ts';
import { sharedText } from '../shared.ts';
import type * as records from './records.ts';
import type { Actor, Answer, Call, Evaluation, Gate, Request, Rule } from './trail.ts';

const REFUSAL_CODE = /DENIED|REFUSED|NOT_(?:SERVED|EXPOSED|ALLOWED)/;
const TRACE_VIEW = /^trace(?:$|[-.])/;
const NO_FIELDS: JsonObject = {};

export function copyCall(
  payload: records.Audited,
  envelope: records.Envelope,
  source: Location,
  intake: Intake,
): Call {
  const { capability, policyDecision: policy, origin, input, output } = payload;
  const error = typeof payload.error === 'string' ? { message: payload.error } : payload.error;
  const errorCode = (error?.code ?? error?.name)?.toString();
  const status = verdictOn(policy, Boolean(payload.error), errorCode);
  const answer = isObject(output) ? output : NO_FIELDS;
  const isNegative = status === 'ok' && (answer.ok === false || answer.pass === false);
  const sentence = status === 'failed' ? undefined : policy?.policyRule?.reason || policy?.reason;
  const end = parseTime(payload.timestamp) ?? parseTime(envelope.timestampMs);
  const duration = typeof payload.duration === 'number' ? Math.max(0, payload.duration) : undefined;
  const model = stringOf(answer.modelId);
  const actor = copyActor(payload.actor);
  return {
    id: payload.spanId ?? payload.invocationId ?? envelope.spanId ?? envelope.correlationId ?? envelope.id,
    parentId: payload.parentSpanId ?? envelope.parentSpanId ?? undefined,
    capability: sharedText(capability),
    status,
    message: isNegative ? reasonIn(answer) : status === 'ok' ? undefined : sentence || error?.message,
    isNegative,
    isTrailRead: isTrailRead(capability, input),
    start: end === undefined ? undefined : parseTime(end - (duration ?? 0)),
    duration,
    source,
    actor,
    facts: callFacts(
      actor,
      origin?.id,
      origin?.kind ?? origin?.type,
      model,
      stringOf(payload.egress),
      payload.workspace,
    ),
    rule: copyRule(policy),
    argsBinding: policy?.argsBinding ?? undefined,
    errorCode,
    model,
    usage: model ? copyUsage(answer.usage) : undefined,
    pipelineId: stringOf(answer.runId),
    input: input === undefined ? undefined : intake.content('Input', 'input', input),
    output: output === undefined ? undefined : intake.content('Output', 'output', output),
    request: undefined,
    step: undefined,
  };
}

const callFacts = remembered(
  (
    actor?: Actor,
    origin?: string,
    originKind?: string,
    model?: string,
    egress?: string,
    workspace?: string | null,
  ) =>
    facts('Call', [
      fact('Actor', actor?.label),
      optionalFact('Origin', qualified(origin, originKind)),
      optionalFact('Model', model),
      optionalFact('Egress', egress),
      marked('volatile', optionalFact('Workspace', workspace, 'path')),
    ]),
);

/** A held call carries an error too, so policy is asked first. */
function verdictOn(policy: records.Audited['policyDecision'], hasError: boolean, code = ''): StepStatus {
  if (policy?.allowed === false) return policy.requiresApproval ? 'held' : 'refused';
  if (!hasError) return 'ok';
  return policy?.allowed !== true && REFUSAL_CODE.test(code) ? 'refused' : 'failed';
}

function reasonIn({ reason, stages }: JsonObject): string | undefined {
  const stage: unknown = Array.isArray(stages) && stages.find((each) => each?.status === 'failed');
  return stringOf(reason) ?? (isObject(stage) ? stringOf(stage.reason) : undefined);
}

function isTrailRead(capability: string, input: unknown): boolean {
  if (capability === 'trace.open' || capability === 'trace.read') return true;
  return (
    capability === 'shell.revealView' && isObject(input) && TRACE_VIEW.test(stringOf(input.viewId) ?? '')
  );
}

export function copyEvaluation(
  { request, decision }: records.Evaluated,
  envelope: records.Envelope,
  source: Location,
): Evaluation {
  const capability = request.id ?? 'unknown capability';
  return {
    parentId: envelope.parentSpanId ?? undefined,
    capability,
    message:
      decision?.allowed === false ? decision.policyRule?.reason || decision.reason || undefined : undefined,
    isTrailRead: isTrailRead(capability, request.argsPreview),
    start: parseTime(envelope.timestampMs),
    source,
    rule: copyRule(decision),
    argsBinding: request.argsBinding ?? undefined,
    isAllowed: decision?.allowed,
    request: requestOf(
      request.risk ?? undefined,
      Array.isArray(request.action) ? request.action.join(', ') : request.action,
    ),
  };
}

const requestOf = remembered((risk?: string, actions?: string): Request => ({ risk, actions }));

/** Keeps what the evaluation adds to the call, so that the rest of it can be let go. */
export function joinEvaluation(call: Call, { request, argsBinding }: Evaluation): void {
  call.request = call.argsBinding === undefined ? { ...request, argsBinding } : request;
  call.step = undefined;
}

function copyRule(policy: records.PolicyRecord | null | undefined): Rule | undefined {
  const rule = policy?.policyRule;
  if (!rule) return undefined;
  return ruleOf(
    rule.template ?? undefined,
    rule.ruleIndex ?? undefined,
    rule.effect ?? undefined,
    rule.digest ?? undefined,
  );
}

const ruleOf = remembered((template?: string, index?: number, effect?: string, digest?: string): Rule => ({
  template,
  index,
  effect,
  digest,
}));

export function copyAnswer(
  kind: Answer['kind'],
  payload: records.Answered,
  envelope: records.Envelope,
  source: Location,
): Answer {
  return {
    kind,
    subject: payload.request?.id ?? payload.id ?? 'unknown capability',
    approver: copyActor(payload.actor ?? payload.approver ?? payload.decidedBy ?? payload.by)?.label,
    scope: payload.scope ?? undefined,
    at: parseTime(envelope.timestampMs),
    runId: envelope.traceId ?? undefined,
    callId: envelope.parentSpanId ?? envelope.correlationId ?? undefined,
    source,
  };
}

function copyActor(actor: records.ActorRecord | undefined): Actor | undefined {
  if (!actor) return undefined;
  if (typeof actor === 'string') return actorOf(actor, undefined, undefined);
  return actorOf(actor.id?.toString() ?? actor.extensionName ?? actor.name, actor.type, actor.extensionName);
}

const actorOf = remembered((name?: string, type?: string, extension?: string): Actor | undefined => {
  const label = qualified(name, type);
  return label ? { label, key: extension ?? type ?? 'actor' } : undefined;
});

function qualified(name: string | undefined, type: string | undefined): string | undefined {
  return name && type ? `${name} (${type})` : name || type;
}

export function copyGate(gate: records.GateFailed): Gate {
  const bound = measure(gate.bound);
  return {
    id: gate.gateId,
    pipelineId: gate.runId,
    capability: gate.capability ?? undefined,
    reason: gate.reason || undefined,
    facts: facts('Failed gate', [
      optionalFact('Gate', gate.gateId),
      optionalFact('Metric', gate.metric),
      optionalFact('Value', measure(gate.value)),
      optionalFact('Bound', bound && qualified(bound, gate.boundKind ?? undefined)),
    ]),
  };
}

export function copyStages({ stages = [] }: records.PipelineFinished): Attempts {
  const attempts = stages.map(({ id, status, kind }): Attempt => ({
    subject: id,
    status: status === 'skipped' ? 'skipped' : /fail|error/.test(status) ? 'failed' : 'ok',
    verdict: status,
    detail: kind ?? undefined,
  }));
  return { type: 'attempts', title: 'Pipeline stages', attempts };
}

export function copyUsage(usage: unknown): Usage | undefined {
  if (!isObject(usage) || typeof usage.inputTokens !== 'number') return undefined;
  const outputTokens = typeof usage.outputTokens === 'number' ? usage.outputTokens : 0;
  return { inputTokens: usage.inputTokens, outputTokens };
}

export function contentOf(intake: RunIntake, title: string, kind: ContentKind, value: unknown): Evidence[] {
  return value === undefined ? [] : [intake.content(title, kind, value)];
}

function measure(value: unknown): string | undefined {
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : undefined;
}
