import type { Location, Step } from '../model/report.ts';
import type { RunIntake } from '../redact/intake.ts';
import { ToolCall } from './call.ts';
import type { Workplace } from './workplace.ts';
import { extend } from './steps.ts';
import type { Action, At, Result } from './types.ts';

interface OpenCall {
  step: Step;
  call: ToolCall;
}

/** A call that may have started a subagent. */
export interface Delegation {
  step: Step;
  callId?: string;
  task?: string;
  /** Its result was only a receipt, and the subagent went on. */
  isBackground?: boolean;
}

/** Pairs the calls of one thread with their results. */
export class Calls {
  readonly delegations: Delegation[] = [];
  /** By the hashed id of the thread that each started. */
  readonly starters = new Map<string, Step>();
  /** Results for which no call was waiting. */
  readonly strayResults: Location[] = [];
  /** In the order made. An id can come again, and then means the later call. */
  readonly #open = new Set<OpenCall>();
  readonly #openById = new Map<string, OpenCall>();
  /** By id and by handle: those whose work goes on after their result. */
  readonly #running = new Map<string, OpenCall>();
  /** Also of closed calls, since one can have several results. */
  readonly #stepsById = new Map<string, Step | undefined>();
  readonly #firstByDigest = new Map<string, string>();

  constructor(
    private readonly intake: RunIntake,
    private readonly workplace: Workplace,
    private readonly hide: (id: string) => string,
  ) {}

  /** The call started the subagent with this private id. One that is resumed belongs to its first call. */
  started(callId: string, threadId: string): void {
    const step = this.stepOf(callId);
    if (step && !this.starters.has(this.hide(threadId))) this.starters.set(this.hide(threadId), step);
  }

  toolOf(callId: string | undefined): string | undefined {
    return this.stepOf(callId)?.name;
  }

  stepOf(callId: string | undefined): Step | undefined {
    return this.#stepsById.get(callId ?? '');
  }

  /** A record of an unknown kind may be a call, and then its result is no sign of loss. */
  passOver(id: string): void {
    if (!this.#stepsById.has(id)) this.#stepsById.set(id, undefined);
  }

  open(step: Step, id: string | undefined, tool: string, input: unknown, action: Action): void {
    const open = { step, call: new ToolCall(tool, input, action, this.intake, this.workplace) };
    Object.assign(step, open.call.fields);
    const first = this.#firstByDigest.get(open.call.digest);
    if (first === undefined) this.#firstByDigest.set(open.call.digest, step.id);
    else if (action.does !== 'poll') step.repeats = first;
    if (action.does === 'delegate') this.delegations.push({ step, callId: id, task: action.task });
    this.#open.add(open);
    if (id === undefined) return;
    this.#openById.set(id, open);
    this.#stepsById.set(id, step);
  }

  /** Returns whether the call handed in the work. */
  close(at: At, id: string | undefined, result: Result): boolean {
    const open = id === undefined ? this.#open.values().next().value : this.#openById.get(id);
    if (!open) {
      const isKnown = this.settle(at, id ?? '', result) || this.#stepsById.has(id ?? '');
      if (!isKnown) this.strayResults.push(at.source);
      return false;
    }
    this.#open.delete(open);
    this.#openById.delete(id ?? '');
    const { step, call } = open;
    const { action } = call;
    const isForwarded =
      action.does === 'poll' && !result.isPollError && this.settle(at, action.handle, result);
    // A command that is killed by an interrupt reports a failure afterwards, which is none.
    const isKilled = step.call?.cutShort === 'interrupted' && result.status !== 'ok';
    if (isKilled) this.#take(at, open, { status: 'interrupted', output: result.output });
    else this.#take(at, open, isForwarded ? { status: 'ok' } : result);
    if (!isForwarded && (result.status === 'running' || result.handle !== undefined)) {
      for (const name of [id, result.handle]) if (name !== undefined) this.#running.set(name, open);
      if (action.does === 'delegate')
        this.delegations.findLast((each) => each.step === step)!.isBackground = true;
    }
    return action.does === 'answer' && step.status === 'ok';
  }

  /** Gives a later result to the work that a call left running. Returns whether there is such a call. */
  settle(at: At, idOrHandle: string, result: Result): boolean {
    const running = this.#running.get(idOrHandle);
    if (running) this.#take(at, running, result);
    else this.intake.withhold('output', result.output);
    return running !== undefined;
  }

  interrupt(at: At, turn: Step): void {
    for (const open of this.#open)
      if (open.step.parentId === turn.id) this.#take(at, open, { status: 'interrupted' });
  }

  #take({ time }: At, { step, call }: OpenCall, result: Result): void {
    call.take(result);
    Object.assign(step, call.fields);
    extend(step, time);
  }
}
