import { hex } from '../random.ts';

const CAPABILITIES = ['fs.readFile', 'fs.writeFile', 'git.status', 'warehouse.query', 'mlops.model.fit'];
const ACTORS = [
  { type: 'user', id: 'analyst' },
  { type: 'ai', id: 'ai:agent' },
  { type: 'extension', extensionName: 'extension-training' },
];
const MOST_CALLS_PER_RUN = 12;
const SENTENCE = 'The release owner signs off every write outside the scratch folder.';
const RULE = {
  template: 'team-policy',
  ruleIndex: 0,
  effect: 'require',
  reason: SENTENCE,
  matchedBy: 'action',
};
const HELD = { message: SENTENCE, name: 'CapabilityError', code: 'CAPABILITY_APPROVAL_REQUIRED' };

/** Exactly `count` events: runs of nested calls, each evaluated and audited, a few of them held. */
export function* governedRecords(count: number, random: () => number): Generator<object> {
  const gateway = new Gateway(random);
  if (count % 2 === 1) yield gateway.ready();
  for (let callsLeft = Math.floor(count / 2); callsLeft > 0;) {
    const calls = Math.min(callsLeft, 1 + Math.floor(random() * MOST_CALLS_PER_RUN));
    yield* gateway.run(calls);
    callsLeft -= calls;
  }
}

class Gateway {
  #time = Date.UTC(2026, 3, 14, 8);
  readonly #digest: string;

  constructor(private readonly random: () => number) {
    this.#digest = this.#hex(32);
  }

  ready(): object {
    return this.#event('punica.ready', { source: 'punica:core', kind: 'lifecycle' }, { version: '1.2.0' });
  }

  run(calls: number): Generator<object> {
    return this.#call(this.#uuid(), undefined, calls - 1);
  }

  *#call(runId: string, parentSpanId: string | undefined, children: number): Generator<object> {
    const spanId = this.#uuid();
    const ids = { correlationId: spanId, traceId: runId };
    const capability = CAPABILITIES[this.#below(CAPABILITIES.length)]!;
    const input = { path: `exports/part-${this.#below(5000)}.parquet`, limit: this.#below(500) };
    const argsBinding = this.#hex(32);
    const isHeld = children === 0 && this.random() < 0.02;
    const decision = isHeld
      ? {
          allowed: false,
          requiresApproval: true,
          reason: SENTENCE,
          policyRule: { ...RULE, digest: this.#digest },
        }
      : { allowed: true, requiresApproval: false, reason: '' };
    const reason = `Runs ${capability} in the open workspace and reports what it read or changed.`;
    const request = {
      kind: 'capability',
      id: capability,
      risk: 'low',
      approval: 'none',
      reason,
      argsBinding,
    };
    const start = ++this.#time;

    yield this.#event(
      'policy.evaluated',
      { ...ids, parentSpanId: spanId, source: 'kernel:policy', kind: 'info' },
      {
        request: { ...request, argsPreview: input },
        decision: { ...decision, mode: 'execute' },
        context: {},
      },
    );
    for (let done = 0; done < children; done++) yield* this.#call(runId, spanId, 0);
    this.#time += 1 + this.#below(900);
    yield this.#event(
      'capability.audited',
      { ...ids, spanId, parentSpanId, source: 'runtime:capabilities:gateway', kind: 'audit' },
      {
        invocationId: spanId,
        runId,
        spanId,
        parentSpanId,
        capability,
        actor: ACTORS[this.#below(ACTORS.length)],
        origin: { kind: 'command', id: capability },
        capabilityOrigin: 'core',
        workspace: '/srv/workspaces/churn-model',
        policyDecision: { ...decision, argsBinding },
        input,
        ...(isHeld ? { error: HELD } : { output: this.#output() }),
        duration: this.#time - start,
        timestamp: this.#time,
      },
    );
  }

  #output(): object {
    const rows = Array.from({ length: this.#below(12) }, () => ({
      id: this.#hex(12),
      segment: `segment-${this.#below(30)}`,
      score: this.#below(1000) / 1000,
    }));
    return { ok: true, count: rows.length, rows };
  }

  #event(name: string, envelope: object, payload: object): object {
    return { name, envelope: { id: this.#uuid(), timestampMs: this.#time, ...envelope }, payload };
  }

  #uuid(): string {
    return [8, 4, 4, 4, 12].map((length) => this.#hex(length)).join('-');
  }

  #hex(length: number): string {
    return hex(length, this.random);
  }

  #below(limit: number): number {
    return Math.floor(this.random() * limit);
  }
}
