/* What the fold keeps of a trace. Each span becomes one step. */
import type { Attempt, Evidence } from '../../model/evidence.ts';
import type { Position, Step, Stop } from '../../model/report.ts';
import type { Command } from './command.ts';

export type Span = Invocation | Action | Scope | LoneEvent;

/** Where and when an event was recorded. */
export interface Moment {
  /** Position in the file's event order, from 1. */
  event: number;
  line: number;
  at: number | undefined;
}

interface SpanBase {
  id: string;
  /** Its first event, which is its start unless that was lost. */
  first: Moment;
  end?: Moment;
  /** As last drafted. An event that changes the span clears it. */
  step?: Step;
}

export interface Invocation extends SpanBase {
  type: 'invocation';
  /** Absent for the events of a process that began with tracing off. */
  invocationId?: string;
  parentInvocationId?: string;
  /** The action that its parent had open when it began. */
  launcher?: Action;
  /** Absent when the start was lost. */
  command?: Command;
  commandLine?: string;
  result?: { isSuccess: boolean; duration?: number; error?: string };
  stops?: { stop: Stop; nextCommand?: string }[];
  position?: Position;
  sawCompleteGraph?: true;
  lastAction?: Action;
  /** Of another program, whose actions can overlap. Context CLI runs one at a time. */
  openActions?: Set<Action>;
  openScopes: Scope[];
  measurements?: Attempt[];
}

export interface Action extends SpanBase {
  type: 'action';
  parentId: string;
  hasStart: boolean;
  node?: string;
  reason?: string;
  revision?: string;
  effect?: string;
  command?: Command;
  commandLine?: string;
  required?: string;
  recommended?: string;
  child?: Invocation;
  result?: ActionResult;
}

export interface ActionResult {
  outcome: string;
  error?: string;
  receipt?: Receipt;
}

export interface Receipt {
  exitCode?: number;
  signal?: string;
  duration?: number;
  timedOut?: boolean;
  stdout?: string;
  stderr?: string;
  /** The diagnostics in a failed command's stderr. */
  errorTail?: string;
  /** The end of its stderr, which is content. */
  outputTail?: Evidence;
}

export interface Scope extends SpanBase {
  type: 'scope';
  parentId: string;
  hasStart: boolean;
  executor: string;
  operation?: string;
  body: StepBody;
}

/** An event that is a whole step by itself. */
export interface LoneEvent extends SpanBase {
  type: 'lone event';
  parentId?: string;
  duration?: number;
  body: StepBody;
}

/** The part of a step that does not depend on where it is in the trace. */
export type StepBody = Pick<Step, 'key' | 'name' | 'status' | 'summary' | 'message' | 'evidence'>;

export function stepIdAt({ event }: Moment): string {
  return `e${event}`;
}

/** Undefined when several are open, since no event says which of them it belongs to. */
export function openAction({ lastAction, openActions }: Invocation): Action | undefined {
  if (openActions) return openActions.size === 1 ? [...openActions][0] : undefined;
  return lastAction?.end ? undefined : lastAction;
}
