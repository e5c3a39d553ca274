/* The records of schemas/governed.schema.json, as far as they are read. */
import { validatorFor } from '../../input/validation.ts';

type Text = string | null;
type Count = number | null;

export interface Envelope {
  id: string;
  timestampMs?: number | string;
  correlationId?: Text;
  traceId?: Text;
  spanId?: Text;
  parentSpanId?: Text;
}

export type ActorRecord =
  { type?: string; id?: string | number; extensionName?: string; name?: string } | Text;

export interface PolicyRecord {
  allowed?: boolean;
  requiresApproval?: boolean;
  reason?: Text;
  policyRule?: { template?: Text; ruleIndex?: Count; effect?: Text; reason?: Text; digest?: Text } | null;
}

export interface Audited {
  capability: string;
  runId?: Text;
  spanId?: string;
  invocationId?: string;
  parentSpanId?: Text;
  actor?: ActorRecord;
  origin?: { kind?: string; type?: string; id?: string } | null;
  workspace?: Text;
  policyDecision?: (PolicyRecord & { argsBinding?: Text }) | null;
  input?: unknown;
  output?: unknown;
  error?: { message?: string; name?: string; code?: Text | number } | Text;
  egress?: unknown;
  duration?: Count;
  timestamp?: number | string;
}

interface Request {
  kind?: string;
  id?: string;
  risk?: Text;
  argsBinding?: Text;
  argsPreview?: unknown;
  action?: string | string[];
}

export interface Evaluated {
  request: Request;
  decision?: PolicyRecord;
}

export interface Answered {
  request?: Request;
  id?: string;
  scope?: Text;
  actor?: ActorRecord;
  approver?: ActorRecord;
  decidedBy?: ActorRecord;
  by?: ActorRecord;
}

export interface AgentStep {
  runId?: string;
  turn: { index?: number; latencyMs?: Count; usage?: unknown; assistantText?: unknown };
}

export interface GateFailed {
  /** The pipeline's own id. The run is `traceId`. */
  runId?: string;
  traceId?: Text;
  gateId?: string;
  capability?: Text;
  reason?: Text;
  metric?: Text;
  value?: unknown;
  bound?: unknown;
  boundKind?: Text;
}

export interface PipelineFinished extends Pick<GateFailed, 'runId' | 'traceId'> {
  stages?: { id: string; status: string; kind?: Text }[];
}

export const is = {
  event: validatorFor<{ name: string; envelope: Envelope; payload?: unknown }>('governed#event'),
  audited: validatorFor<Audited>('governed#audited'),
  evaluated: validatorFor<Evaluated>('governed#evaluated'),
  answered: validatorFor<Answered>('governed#answered'),
  agentStarted: validatorFor<{ runId?: string; query?: unknown; stance?: Text }>('governed#agentStarted'),
  agentStep: validatorFor<AgentStep>('governed#agentStep'),
  agentFinished: validatorFor<{ runId?: string; finishReason?: Text; finalText?: unknown; usage?: unknown }>(
    'governed#agentFinished',
  ),
  gateFailed: validatorFor<GateFailed>('governed#gateFailed'),
  pipelineFinished: validatorFor<PipelineFinished>('governed#pipelineFinished'),
  rulesLoaded: validatorFor<{ problems?: unknown[] }>('governed#rulesLoaded'),
  ready: validatorFor<{ version?: string }>('governed#ready'),
};
