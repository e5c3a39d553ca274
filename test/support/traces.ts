import { readdirSync } from 'node:fs';
import { fixture, jsonLines } from './files.ts';

/** The folders of fixtures/ that hold traces. */
export const FORMAT_FOLDERS = readdirSync(fixture()).filter((name) => name !== 'reports');

/** Every story under fixtures/, as "format/story". */
export const STORIES = FORMAT_FOLDERS.flatMap((format) =>
  readdirSync(fixture(format)).map((story) => `${format}/${story}`),
);

export const DEMO = fixture('context', 'docs-build-fails');

/** Numbers and dates Context events, given as [kind, invocation id, data, parent invocation id]. */
export function contextEvents(events) {
  return events.map(([kind, invocation_id, data, parent_invocation_id], index) => ({
    schema: 'context.debug.event.v1',
    trace_id: 'trace-1',
    sequence: index + 1,
    at: new Date(Date.UTC(2026, 2, 14, 9) + index * 100).toISOString(),
    kind,
    invocation_id,
    parent_invocation_id,
    data,
  }));
}

/** One command after another, each as [argv, error?]. */
export function commandsTrace(...commands) {
  return commandsTraceOf(commands);
}

export function commandsTraceOf(commands) {
  const events = commands.flatMap(([argv, error], index) => [
    ['cli.invoked', `i${index}`, { argv }],
    ['cli.completed', `i${index}`, { duration_ms: 100, outcome: error ? 'error' : 'success', error }],
  ]);
  return jsonLines(contextEvents(events));
}

let governedEvents = 0;

/** One allowed call of a governed trail; `payload` overrides its fields. */
export function governedCall(payload) {
  const number = ++governedEvents;
  const {
    runId = 'run-1',
    spanId = `span-${number}`,
    timestamp = Date.UTC(2026, 2, 14) + number * 1000,
  } = payload;
  return {
    name: 'capability.audited',
    envelope: {
      id: `event-${number}`,
      timestampMs: timestamp,
      source: 'gateway',
      kind: 'audit',
      traceId: runId,
      correlationId: spanId,
    },
    payload: {
      runId,
      spanId,
      invocationId: spanId,
      capability: 'fs.readFile',
      actor: { type: 'user', id: 'operator' },
      policyDecision: { allowed: true, requiresApproval: false, reason: '', argsBinding: 'ab'.repeat(16) },
      input: {},
      duration: 20,
      timestamp,
      ...payload,
    },
  };
}

const EPOCH = Date.UTC(2026, 2, 14);

/** A governed call that is known by its name, and runs from `start` to `end` in milliseconds. */
export function timedCall(name, start, end, more = {}) {
  return governedCall({
    capability: name,
    spanId: name,
    timestamp: EPOCH + end,
    duration: end - start,
    ...more,
  });
}

/** `deploy` fails after its two children worked; `prepare` worked, after an error in `fetch`. */
export const deployment = () => [
  timedCall('prepare', 0, 200),
  timedCall('fetch', 50, 150, {
    parentSpanId: 'prepare',
    error: { code: 'E_MIRROR', message: 'mirror offline' },
  }),
  timedCall('deploy', 200, 1000, { error: { code: 'E_QUOTA', message: 'bucket is full' } }),
  timedCall('pack', 250, 500, { parentSpanId: 'deploy' }),
  timedCall('upload', 500, 900, { parentSpanId: 'deploy' }),
];
