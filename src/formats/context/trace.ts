import type { SourceLog } from '../../input/source-log.ts';
import type { Position, Stop, Transition } from '../../model/report.ts';
import { withoutFreeText, withoutQuotedFreeText } from '../../redact/free-text-arguments.ts';
import type { Intake, RunIntake } from '../../redact/intake.ts';
import { NONE } from '../shared.ts';
import { commandLine, optionValues, parseCommand, parseOtherCommand, parseShellCommand } from './command.ts';
import * as copy from './copy.ts';
import { Numbering } from './numbering.ts';
import {
  is,
  type ActionStarted,
  type Evaluated,
  type EventRecord,
  type Invoked,
  type ScopeRecord,
} from './records.ts';
import { closedScope, openScope } from './scopes.ts';
import { openAction, stepIdAt } from './spans.ts';
import type { Action, Invocation, StepBody, Moment, Scope, Span } from './spans.ts';

/** Real scopes nest two deep. The bound keeps a file of unmatched closes linear. */
const SCOPE_SEARCH_DEPTH = 16;

/** The fold over the events of one file, in file order. */
export class Trace {
  readonly numbering = new Numbering();
  /** In the order they began. */
  readonly spans: Span[] = [];
  readonly invocations = new Map<string, Invocation>();
  readonly transitions: Transition[] = [];
  readonly stops: Stop[] = [];
  readonly withheld: RunIntake;
  events = 0;
  earliest = Infinity;
  latest = -Infinity;
  graph?: string;
  position?: Position;
  readonly #openActions = new Map<string, Action>();
  #untracedProcess?: Invocation;

  constructor(
    readonly source: SourceLog,
    readonly isReplay: boolean,
    private readonly intake: Intake,
  ) {
    this.withheld = intake.forRun();
  }

  push(record: EventRecord, line: number): void {
    this.numbering.observe(record, line);
    const at = this.source.time(record.at, line);
    this.earliest = Math.min(this.earliest, at ?? Infinity);
    this.latest = Math.max(this.latest, at ?? -Infinity);
    const moment = { event: ++this.events, line, at };
    const invocation = record.invocation_id
      ? this.#invocation(record.invocation_id, record, moment)
      : undefined;
    this.#fold(record, invocation, moment);
    if (invocation?.step) invocation.step = undefined;
    // An action shows the error of the command that it launched.
    if (invocation?.launcher?.step) invocation.launcher.step = undefined;
  }

  #fold(record: EventRecord, traced: Invocation | undefined, moment: Moment): void {
    const { source } = this;
    const { line } = moment;
    const data: unknown = record.data ?? {};
    const process = (): Invocation => traced ?? (this.#untracedProcess ??= this.#beginInvocation(moment));

    switch (record.kind) {
      case 'agent-graph.evaluated':
        if (source.accept(is.evaluated, data, line)) this.#evaluate(process(), data, moment);
        return;
      case 'workflow.scope-opened':
        if (source.accept(is.scope, data, line)) this.#openScope(process(), data, moment);
        return;
      case 'workflow.scope-closed':
        if (source.accept(is.scope, data, line)) this.#closeScope(process(), data, moment);
        return;
      case 'workflow.action-started':
        if (source.accept(is.actionStarted, data, line)) this.#startAction(process(), data, moment);
        return;
      case 'workflow.action-completed': {
        if (!source.accept(is.actionCompleted, data, line)) return;
        const action = this.#endAction(process(), data, moment);
        action.result = copy.copyActionResult(data, this.withheld, action.child?.result?.error);
        return;
      }
      case 'cli.invoked':
        if (source.accept(is.invoked, data, line)) this.#invoke(process(), data);
        return;
      case 'cli.completed': {
        if (!source.accept(is.completed, data, line)) return;
        const isSuccess = data.outcome === 'success';
        process().result = { isSuccess, duration: data.duration_ms, error: data.error || undefined };
        process().end = moment;
        return;
      }
      case 'workflow.stopped': {
        if (!source.accept(is.stopped, data, line)) return;
        const stop = copy.copyStop(data, moment, process().id);
        this.stops.push(stop);
        (process().stops ??= []).push({ stop, nextCommand: data.stop?.command ?? undefined });
        return;
      }
      case 'debug.enabled':
      case 'debug.disabled': {
        if (!source.accept(is.toggled, data, line)) return;
        const state = record.kind === 'debug.enabled' ? 'enabled' : 'disabled';
        this.#untracedProcess = undefined;
        return this.#addLoneEvent(traced, copy.copyToggle(state, data.source), moment);
      }
      case 'runtime.telemetry':
        if (!source.accept(is.telemetry, data, line)) return;
        return this.#addLoneEvent(traced, copy.copyTelemetry(data), moment, data.duration_ms);
      case 'performance.measurement':
        if (!source.accept(is.measurement, data, line)) return;
        (process().measurements ??= []).push(copy.copyMeasurement(data));
        return;
      default:
        source.records++;
        source.countUnknownKind(record.kind);
    }
  }

  /** Any event begins its invocation, since a torn line can swallow `cli.invoked`. */
  #invocation(invocationId: string, record: EventRecord, moment: Moment): Invocation {
    const known = this.invocations.get(invocationId);
    if (known) return known;
    const invocation = this.#beginInvocation(moment);
    invocation.invocationId = invocationId;
    if (record.parent_invocation_id && record.parent_invocation_id !== invocationId) {
      const parent = this.invocations.get(record.parent_invocation_id);
      invocation.parentInvocationId = record.parent_invocation_id;
      invocation.launcher = parent && openAction(parent);
      if (invocation.launcher) invocation.launcher.child = invocation;
    }
    this.invocations.set(invocationId, invocation);
    return invocation;
  }

  #beginInvocation(first: Moment): Invocation {
    return this.#add({ type: 'invocation', id: stepIdAt(first), first, openScopes: [] });
  }

  #invoke(invocation: Invocation, { argv, program }: Invoked): void {
    invocation.command =
      program === undefined ? parseCommand(argv) : parseOtherCommand(withoutFreeText(argv));
    const shown = withoutFreeText(argv, (text) => this.withheld.withhold('prompt', text));
    invocation.commandLine = commandLine(this.intake.keepsContent ? argv : shown);
    this.intake.learnSecrets(optionValues(argv));
  }

  #evaluate(invocation: Invocation, data: Evaluated, { event, at, line }: Moment): void {
    const last = this.position;
    const position = copy.copyPosition(data.current, last);
    this.position = invocation.position = position;
    this.graph ??= data.graph && [data.graph.provider, data.graph.graph].filter(Boolean).join(' ');
    if (position.state === 'complete') invocation.sawCompleteGraph = true;
    if (!data.transition?.changed) return;
    this.transitions.push({
      event,
      at,
      stepId: (openAction(invocation) ?? invocation).id,
      from: data.previous ? copy.copyPosition(data.previous, last) : undefined,
      to: position,
      route: data.selected_route ? copy.copyRoute(data.selected_route) : undefined,
      alternatives: data.alternatives?.length ? data.alternatives.map(copy.copyRoute) : NONE,
      source: this.source.at(line),
    });
  }

  #startAction(invocation: Invocation, data: ActionStarted, moment: Moment): void {
    const action = this.#beginAction(invocation, data, moment, true);
    if (invocation.command?.isOtherProgram) (invocation.openActions ??= new Set()).add(action);
    action.effect = data.effect;
    action.command = data.command
      ? parseShellCommand(data.command, invocation.command?.isOtherProgram)
      : undefined;
    action.commandLine =
      data.command && !this.intake.keepsContent
        ? withoutQuotedFreeText(data.command, (text) => this.withheld.withhold('prompt', text))
        : data.command;
    action.required = data.resources?.required?.join(', ');
    action.recommended = data.resources?.recommended?.join(', ');
    this.#openActions.set(`${invocation.id}:${data.index}`, action);
  }

  #endAction(invocation: Invocation, data: ActionStarted, moment: Moment): Action {
    const key = `${invocation.id}:${data.index}`;
    const action = this.#openActions.get(key) ?? this.#beginAction(invocation, data, moment, false);
    this.#openActions.delete(key);
    invocation.openActions?.delete(action);
    action.end = moment;
    action.step = undefined;
    return action;
  }

  #beginAction(invocation: Invocation, data: ActionStarted, first: Moment, hasStart: boolean): Action {
    invocation.lastAction = this.#add<Action>({
      type: 'action',
      id: stepIdAt(first),
      parentId: invocation.id,
      first,
      hasStart,
      node: data.node,
      reason: data.reason_code,
      revision: data.revision,
    });
    return invocation.lastAction;
  }

  #openScope(invocation: Invocation, data: ScopeRecord, moment: Moment): void {
    invocation.openScopes.push(this.#beginScope(invocation, data, moment, true));
  }

  #closeScope(invocation: Invocation, data: ScopeRecord, moment: Moment): void {
    const scope = takeMatch(invocation.openScopes, data) ?? this.#beginScope(invocation, data, moment, false);
    scope.body = closedScope(data);
    scope.end = moment;
    scope.step = undefined;
  }

  #beginScope(invocation: Invocation, data: ScopeRecord, first: Moment, hasStart: boolean): Scope {
    return this.#add({
      type: 'scope',
      id: stepIdAt(first),
      parentId: innermost(invocation).id,
      first,
      hasStart,
      executor: data.executor,
      operation: data.operation,
      body: openScope(data),
      end: undefined,
      step: undefined,
    });
  }

  #addLoneEvent(invocation: Invocation | undefined, body: StepBody, first: Moment, duration?: number): void {
    const parentId = invocation && innermost(invocation).id;
    this.#add({ type: 'lone event', id: stepIdAt(first), parentId, first, end: first, duration, body });
  }

  #add<T extends Span>(span: T): T {
    // When its start was lost, an invocation shares its first event with the span that this event begins.
    if (this.spans.at(-1)?.id === span.id) span.id += '.1';
    this.spans.push(span);
    return span;
  }
}

/** A scope whose close was lost must not adopt what follows its action. */
function innermost(invocation: Invocation): Span {
  const scope = invocation.openScopes.at(-1);
  const action = invocation.lastAction;
  const boundary = (action?.end ?? action?.first)?.event ?? 0;
  return scope && scope.first.event > boundary ? scope : (openAction(invocation) ?? invocation);
}

function takeMatch(stack: Scope[], { executor, operation }: ScopeRecord): Scope | undefined {
  for (let index = stack.length - 1; index >= Math.max(0, stack.length - SCOPE_SEARCH_DEPTH); index--) {
    const scope = stack[index]!;
    if (scope.executor === executor && scope.operation === operation) return stack.splice(index, 1)[0];
  }
  return undefined;
}
