/* The records of schemas/context.schema.json, as far as they are read. */
import type { JsonObject } from '../../input/json.ts';
import { validatorFor } from '../../input/validation.ts';

type Text = string | null;

export interface EventRecord {
  trace_id: string;
  sequence: number;
  at?: string | number;
  kind: string;
  invocation_id?: Text;
  parent_invocation_id?: Text;
  data?: JsonObject;
}

export interface Invoked {
  argv: string[];
  /** Set by the workspace recorder, whose `argv` starts with the program. */
  program?: string;
}

export interface PositionRecord {
  status: string;
  revision?: string;
  node?: Text;
  reasonCode?: Text;
}

export interface RouteRecord {
  id?: string;
  node?: string;
  reasonCode?: string;
  availability?: string;
  command?: Text;
}

export interface Evaluated {
  graph?: { provider?: string; graph?: string };
  current: PositionRecord;
  previous?: PositionRecord | null;
  selected_route?: RouteRecord | null;
  alternatives?: RouteRecord[];
  transition?: { changed?: boolean };
}

export interface ActionStarted {
  index?: number;
  revision?: string;
  node?: string;
  reason_code?: string;
  effect?: string;
  command?: string;
  resources?: { required?: string[]; recommended?: string[] };
}

export interface StreamRecord {
  bytes?: number;
  sha256?: string;
  tail?: string;
}

export interface ActionCompleted extends Pick<ActionStarted, 'index' | 'revision' | 'node' | 'reason_code'> {
  outcome: string;
  error?: Text;
  receipt?: {
    exitCode?: number | null;
    signal?: Text;
    durationMs?: number;
    timedOut?: boolean;
    stdout?: StreamRecord;
    stderr?: StreamRecord;
  };
}

export interface ScopeRecord {
  executor: string;
  effect?: string;
  operation?: string;
  resources?: { label: string; state: string; error?: Text }[];
  release_errors?: number;
}

export interface Stopped {
  state: string;
  stop?: { reasonCode?: string; message?: string; node?: Text; command?: Text };
  final_workflow?: { node?: Text };
}

export interface Telemetry {
  status?: string;
  duration_ms?: number;
  event_count?: number;
  event_kinds?: string[];
  transport?: string;
  exit_code?: number | null;
  signal?: Text;
  error?: Text;
  response?: { reason?: Text; http_status?: number | null; error_code?: Text | number };
}

export interface Measurement {
  operation: string;
  duration_ms?: number;
  outcome?: string;
  counters?: JsonObject;
}

export const is = {
  event: validatorFor<EventRecord>('context#event'),
  state: validatorFor<{ traceId?: string; nextSequence: number }>('context#state'),
  replay: validatorFor<{ trace_id?: Text; events: unknown[] }>('context#replay'),
  toggled: validatorFor<{ source?: string }>('context#toggled'),
  invoked: validatorFor<Invoked>('context#invoked'),
  completed: validatorFor<{ outcome: string; duration_ms?: number; error?: Text }>('context#completed'),
  evaluated: validatorFor<Evaluated>('context#evaluated'),
  actionStarted: validatorFor<ActionStarted>('context#actionStarted'),
  actionCompleted: validatorFor<ActionCompleted>('context#actionCompleted'),
  scope: validatorFor<ScopeRecord>('context#scope'),
  stopped: validatorFor<Stopped>('context#stopped'),
  telemetry: validatorFor<Telemetry>('context#telemetry'),
  measurement: validatorFor<Measurement>('context#measurement'),
};
