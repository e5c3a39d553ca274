const FIRST_TIME = Date.UTC(2026, 2, 2, 6);
const CAPABILITIES = [
  'fs.readFile',
  'fs.search',
  'git.diff',
  'http.fetch',
  'shell.run',
  'db.query',
  'fs.writeFile',
];

/** One governed run of `count` calls, shaped by `parentOf`. The last call is refused. */
export function* callTree(
  count: number,
  parentOf: (index: number) => number,
  random: () => number,
): Generator<object> {
  for (let index = 0; index < count; index++) {
    const spanId = `span-${index}`;
    const isRefused = index === count - 1;
    const duration = Math.ceil(random() * 400);
    const timestamp = FIRST_TIME + index * 50 + duration;
    yield {
      name: 'capability.audited',
      envelope: {
        id: `event-${index}`,
        timestampMs: timestamp,
        source: 'gateway',
        kind: 'audit',
        traceId: 'run',
      },
      payload: {
        runId: 'run',
        spanId,
        parentSpanId: parentOf(index) < 0 ? undefined : `span-${parentOf(index)}`,
        capability: CAPABILITIES[Math.floor(random() * CAPABILITIES.length)],
        actor: { type: 'ai', id: 'ai:agent' },
        policyDecision: {
          allowed: !isRefused,
          requiresApproval: false,
          reason: isRefused ? 'Nothing leaves this machine.' : '',
          argsBinding: Array.from({ length: 32 }, () => Math.floor(random() * 16).toString(16)).join(''),
        },
        input: { path: `src/module-${index}.ts` },
        output: { bytes: Math.floor(random() * 9000) },
        duration,
        timestamp,
      },
    };
  }
}
