interface Process {
  invocation_id: string;
  parent_invocation_id?: string;
}

const NODES = ['extract-api', 'review-drafts', 'check-links', 'merge-pages', 'build-site'];
const LOOP_ARGUMENTS = ['run', '--managed', '--until', 'blocked-or-complete', '--format', 'json'];
const ACTIONS_PER_LOOP = 6;
/** A loop's own four events, and one action run in a child process. */
const SHORTEST_LOOP = 14;
const LONGEST_LOOP = 4 + ACTIONS_PER_LOOP * 10;
const ERROR = 'E_SCHEMA_REF: cannot resolve #/components/schemas/Refund in openapi.yaml';

/** Managed loops, of which the last fails. Exactly `count` events, if that is at least one short loop. */
export function* contextRecords(count: number, random: () => number): Generator<object> {
  const recorder = new Recorder(random);
  while (count - recorder.sequence >= LONGEST_LOOP + SHORTEST_LOOP) yield* recorder.healthyLoop();
  yield* recorder.failingLoop(count - recorder.sequence - SHORTEST_LOOP);
}

class Recorder {
  sequence = 0;
  #time = Date.UTC(2026, 2, 9, 9);
  #position?: { revision: string; status: string; routeId: string; node: string; reasonCode: string };
  #argv: string[] = [];
  readonly #traceId: string;

  constructor(private readonly random: () => number) {
    this.#traceId = this.#uuid();
  }

  *healthyLoop(): Generator<object> {
    const loop = { invocation_id: this.#uuid() };
    const start = this.#time;
    yield this.#event(loop, 'cli.invoked', { argv: LOOP_ARGUMENTS });
    yield this.#evaluation(loop, !this.#position);
    for (let index = 1; index <= ACTIONS_PER_LOOP; index++) {
      yield* this.#action(loop, index, this.random() < 0.3, false);
      yield this.#evaluation(loop, true);
    }
    const message = 'Read the required resources first.';
    yield this.#stop(loop, 'blocked', 'agent-context-required', message, ACTIONS_PER_LOOP);
    yield this.#event(loop, 'cli.completed', { duration_ms: this.#time - start, outcome: 'success' });
  }

  /** Unchanged evaluations, `rechecks` of them, bring the trace to its exact length. */
  *failingLoop(rechecks: number): Generator<object> {
    const loop = { invocation_id: this.#uuid() };
    const start = this.#time;
    yield this.#event(loop, 'cli.invoked', { argv: LOOP_ARGUMENTS });
    yield this.#evaluation(loop, true);
    for (let done = 0; done <= rechecks; done++) yield this.#evaluation(loop, false);
    yield* this.#action(loop, 1, true, true);
    yield this.#stop(loop, 'failed', 'command-failed', 'The command ended with exit code 3.', 1);
    yield this.#event(loop, 'cli.completed', { duration_ms: this.#time - start, outcome: 'success' });
  }

  *#action(loop: Process, index: number, inChild: boolean, fails: boolean): Generator<object> {
    const { revision, node, reasonCode } = this.#position!;
    const action = { index, revision, node, reason_code: reasonCode };
    const scope = { executor: inChild ? 'subprocess' : 'in-process', effect: 'write' };
    const lock = { executor: 'project-write', operation: node };
    const resources = { required: [`procedure.${node}`, 'context.source-boundary'], recommended: [] };
    const worker = inChild ? { invocation_id: this.#uuid(), parent_invocation_id: loop.invocation_id } : loop;
    const held = inChild
      ? ['force-kill-timeout', 'command-timeout', 'child-process']
      : ['process-output-capture'];
    const start = this.#time;

    yield this.#event(loop, 'workflow.action-started', {
      ...action,
      effect: 'write',
      command: this.#command(),
      resources,
    });
    yield this.#event(loop, 'workflow.scope-opened', scope);
    if (inChild) yield this.#event(worker, 'cli.invoked', { argv: this.#argv });
    yield this.#evaluation(worker, false);
    yield this.#event(worker, 'workflow.scope-opened', lock);
    yield this.#event(worker, 'workflow.scope-closed', { ...lock, ...released(['project-write-lock']) });
    const result = fails ? { outcome: 'error', error: ERROR } : { outcome: 'success' };
    if (inChild) yield this.#event(worker, 'cli.completed', { duration_ms: this.#time - start, ...result });
    yield this.#event(loop, 'workflow.scope-closed', { ...scope, ...released(held) });
    yield this.#event(loop, 'workflow.action-completed', {
      ...action,
      outcome: fails ? 'failure' : 'success',
      receipt: this.#receipt(this.#time - start, fails),
    });
  }

  #receipt(durationMs: number, fails: boolean): object {
    const tail = `reading openapi.yaml\n${ERROR}\n`;
    const emptyHash = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';
    return {
      exitCode: fails ? 3 : 0,
      signal: null,
      durationMs,
      timedOut: false,
      stdout: { bytes: 400 + this.#below(2000), sha256: this.#hex(64) },
      stderr: fails ? { bytes: tail.length, sha256: this.#hex(64), tail } : { bytes: 0, sha256: emptyHash },
    };
  }

  #evaluation(process: Process, changed: boolean): object {
    const previous = this.#position;
    if (changed) this.#move();
    const current = this.#position!;
    const { routeId: id, node, reasonCode } = current;
    return this.#event(process, 'agent-graph.evaluated', {
      graph: { provider: 'c4a/context', graph: 'handbook', entry: 'context' },
      current,
      selected_route: { id, node, reasonCode, availability: 'immediate', command: this.#command() },
      alternatives: [],
      ...(previous && { previous }),
      transition: { changed },
    });
  }

  #move(): void {
    const node = NODES[this.#below(NODES.length)]!;
    const revision = `sha256:${this.#hex(64)}`;
    const routeId = `route:${this.#hex(20)}`;
    const phase = `${node}:module-${this.#below(40)}`;
    this.#position = { revision, status: 'actionable', routeId, node, reasonCode: `route.${node}.pending` };
    this.#argv = ['--workflow-revision', revision, '--workflow-managed', 'run', phase, '--format', 'json'];
  }

  #stop(loop: Process, state: string, code: string, message: string, steps: number): object {
    const { revision, status, routeId, node, reasonCode } = this.#position!;
    return this.#event(loop, 'workflow.stopped', {
      state,
      steps,
      stop: { reasonCode: `workflow.until.${code}`, message, revision, node },
      final_workflow: { revision, status, route_id: routeId, node, reason_code: reasonCode },
    });
  }

  #event(process: Process, kind: string, data: object): object {
    this.#time += 2 + this.#below(400);
    const at = new Date(this.#time).toISOString();
    const sequence = ++this.sequence;
    return {
      schema: 'context.debug.event.v1',
      trace_id: this.#traceId,
      sequence,
      at,
      kind,
      ...process,
      data,
    };
  }

  #command(): string {
    return `context ${this.#argv.join(' ')}`;
  }

  #uuid(): string {
    return [8, 4, 4, 4, 12].map((length) => this.#hex(length)).join('-');
  }

  #hex(length: number): string {
    return Array.from({ length }, () => this.#below(16).toString(16)).join('');
  }

  #below(limit: number): number {
    return Math.floor(this.random() * limit);
  }
}

function released(labels: string[]): object {
  return { resources: labels.map((label) => ({ label, state: 'released' })), release_errors: 0 };
}
