/* Copies the named fields of an event's data. Nothing else of a record is kept. */
import { recognise } from '../../diagnose/diagnostics/index.ts';
import { describeError } from '../../output/wording/errors.ts';
import type { Attempt, Evidence } from '../../model/evidence.ts';
import type { Position, Route, StepStatus, Stop } from '../../model/report.ts';
import { formatBytes, formatDuration } from '../../common/units.ts';
import type { RunIntake } from '../../redact/intake.ts';
import { facts, optionalFact } from '../facts.ts';
import type {
  ActionCompleted,
  Measurement,
  PositionRecord,
  RouteRecord,
  Stopped,
  StreamRecord,
  Telemetry,
} from './records.ts';
import type { ActionResult, StepBody, Moment } from './spans.ts';

/** Gives `last` again if nothing has changed, as for most evaluations. */
export function copyPosition(record: PositionRecord, last: Position | undefined): Position {
  const { status: state, revision } = record;
  const node = record.node ?? undefined;
  const reason = record.reasonCode ?? undefined;
  const isSame =
    last?.state === state && last.revision === revision && last.node === node && last.reason === reason;
  return isSame ? last : { node, state, reason, revision };
}

export function copyRoute({ id, node, reasonCode, availability, command }: RouteRecord): Route {
  return { id, node, reason: reasonCode, availability, command: command ?? undefined };
}

export function copyStop({ state, stop, final_workflow }: Stopped, moment: Moment, stepId: string): Stop {
  return {
    event: moment.event,
    at: moment.at,
    stepId,
    status: statusOfStop(state),
    state,
    node: stop?.node ?? final_workflow?.node ?? undefined,
    code: stop?.reasonCode,
    message: stop?.message,
  };
}

function statusOfStop(state: string): StepStatus {
  if (state === 'complete') return 'ok';
  return state === 'failed' ? 'failed' : 'held';
}

export function copyActionResult(
  { outcome, error, receipt }: ActionCompleted,
  intake: RunIntake,
  childError?: string,
): ActionResult {
  const tail = receipt?.stderr?.tail?.trim() || undefined;
  const isSuccess = outcome === 'success';
  const { errors, rest } = recognise(tail ?? '');
  // The command prints the error that it also records.
  const recorded = childError || error;
  const quotable = recorded ? rest.replaceAll(recorded, '') : rest;
  return {
    outcome,
    error: error || undefined,
    receipt: receipt && {
      exitCode: receipt.exitCode ?? undefined,
      signal: receipt.signal ?? undefined,
      duration: receipt.durationMs,
      timedOut: receipt.timedOut,
      stdout: describeStream(receipt.stdout),
      stderr: describeStream(receipt.stderr),
      errorTail: isSuccess ? undefined : errors.map(describeError).join('\n') || undefined,
      outputTail: tail ? intake.content('End of stderr', 'output', tail, undefined, quotable) : undefined,
    },
  };
}

function describeStream(stream: StreamRecord | undefined): string | undefined {
  if (stream?.bytes === undefined) return undefined;
  if (stream.bytes === 0) return 'empty';
  return stream.sha256 ? `${formatBytes(stream.bytes)}, sha256:${stream.sha256}` : formatBytes(stream.bytes);
}

export function copyToggle(state: 'enabled' | 'disabled', source: string | undefined): StepBody {
  const summary = source && `by ${source}`;
  return { key: `tracing:${state}`, name: `tracing ${state}`, status: 'ok', summary, evidence: [] };
}

export function copyTelemetry(delivery: Telemetry): StepBody {
  const { status, response } = delivery;
  const hasFailed = status === 'failed';
  const message = (delivery.error ?? response?.reason) || undefined;
  const errors: Evidence[] = message ? [{ type: 'error', title: 'Not delivered', message }] : [];
  const details = facts('Delivery', [
    optionalFact('Events', delivery.event_count),
    optionalFact('Kinds', delivery.event_kinds?.join(', ')),
    optionalFact('Transport', delivery.transport),
    optionalFact('Exit code', delivery.exit_code),
    optionalFact('Signal', delivery.signal),
    optionalFact('HTTP status', response?.http_status),
    optionalFact('Error code', response?.error_code),
  ]);
  return {
    key: 'telemetry',
    name: 'telemetry delivery',
    status: hasFailed ? 'failed' : 'ok',
    summary: hasFailed ? 'not sent; the command is unaffected' : status,
    message: hasFailed ? message : undefined,
    evidence: [...errors, details],
  };
}

export function copyMeasurement({ operation, duration_ms, outcome, counters = {} }: Measurement): Attempt {
  const details = Object.entries(counters).flatMap(([name, count]) =>
    typeof count === 'number' ? `${name} ${count}` : [],
  );
  if (duration_ms !== undefined) details.unshift(formatDuration(duration_ms));
  return {
    subject: operation,
    status: outcome === 'error' ? 'failed' : 'ok',
    verdict: outcome ?? 'measured',
    detail: details.join(', ') || undefined,
  };
}
