import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { JsonObject } from '../../input/json.ts';
import { quietly } from '../quietly.ts';
import { EventData } from './event-data.ts';
import { EVALUATED } from './events.ts';
import { Journal } from './journal.ts';
import { observe, type Thrown } from '../observe.ts';
import { watchExit } from './exit.ts';
import { Receipt } from './receipt.ts';
import type { WorkspaceRecorder, WorkspaceRecorderOptions } from './types.ts';
import { findWorkspace, isTracingOn, TRACE_FOLDER } from './workspace.ts';

/** Context CLI's name for it, so that either can be the other's child. */
const PARENT_VARIABLE = 'CONTEXT_DEBUG_PARENT_INVOCATION_ID';
const ID = /^[\w-]{1,64}$/;

interface Invocation {
  id?: string;
  parentId?: string;
  actions: number;
  data: EventData;
}

/** Shared, so that each module of a program can make a recorder of its own. */
const invocations = new AsyncLocalStorage<Invocation>();

/** Records into the workspace's `context.debug.event.v1` trace while tracing is on there. It never throws. */
export function createWorkspaceRecorder(options?: WorkspaceRecorderOptions): WorkspaceRecorder {
  const guard = <T>(call: () => T): T | undefined => quietly(call, options);
  const workspace = guard(() => findWorkspace(options?.cwd ?? '.'));
  const journal = workspace === undefined ? undefined : new Journal(join(workspace, TRACE_FOLDER));
  const outside: Invocation = { actions: 0, data: new EventData() };
  const current = (): Invocation => invocations.getStore() ?? outside;
  // Asked at each start, so that a long process follows the switch. What has started also gets its end.
  const isOn = (): boolean => workspace !== undefined && isTracingOn(workspace);

  function emit(
    { id, parentId, data }: Invocation,
    kind: string,
    build: (data: EventData) => JsonObject,
  ): void {
    guard(() =>
      journal?.append(() => ({ kind, invocation_id: id, parent_invocation_id: parentId, data: build(data) })),
    );
  }

  return {
    get enabled() {
      return isOn();
    },

    invocation(command, work) {
      if (!isOn()) return work();
      const parent = invocations.getStore();
      const parentId = parent?.id ?? ID.exec(process.env[PARENT_VARIABLE] ?? '')?.[0];
      const invocation = { id: randomUUID(), parentId, actions: 0, data: parent?.data ?? new EventData() };
      emit(invocation, 'cli.invoked', (data) => data.invoked(command));
      const elapsed = stopwatch();
      const codeBefore = process.exitCode;
      const end = (failure?: Thrown): void => {
        stopWatching();
        emit(invocation, 'cli.completed', (data) => ({
          duration_ms: elapsed(),
          outcome: failure ? 'error' : 'success',
          error: failure && data.error(failure.error),
        }));
      };
      const stopWatching = watchExit((code) => end(failureOf(code)));
      return observe(
        () => invocations.run(invocation, work),
        (failure) =>
          end(failure ?? (process.exitCode === codeBefore ? undefined : failureOf(process.exitCode))),
      );
    },

    action(action, work) {
      if (!isOn()) return work((result) => result);
      const invocation = current();
      const index = ++invocation.actions;
      emit(invocation, 'workflow.action-started', (data) => {
        const plan = data.plan(action);
        return { ...data.step(index, action), ...plan };
      });
      const elapsed = stopwatch();
      const receipt = new Receipt();
      return observe(
        () => work((result) => (guard(() => receipt.add(result)), result)),
        (failure) => {
          if (failure) guard(() => receipt.addThrown(failure.error));
          emit(invocation, 'workflow.action-completed', (data) => ({
            ...data.step(index, action),
            ...receipt.toData(elapsed()),
            error: receipt.error === undefined ? undefined : data.error(receipt.error),
          }));
        },
      );
    },

    scope(scope, work) {
      if (!isOn()) return work(() => {});
      const invocation = current();
      const releases: { label: string; error: unknown }[] = [];
      emit(invocation, 'workflow.scope-opened', (data) => data.scope(scope));
      return observe(
        () => work((label, error) => void releases.push({ label, error })),
        () =>
          emit(invocation, 'workflow.scope-closed', (data) => ({
            ...data.scope(scope),
            resources: releases.map(({ label, error }) => ({
              label: data.text(label) ?? 'unknown',
              ...(error ? { state: 'release-failed', error: data.error(error) } : { state: 'released' }),
            })),
            release_errors: releases.filter(({ error }) => error).length,
          })),
      );
    },

    evaluated(evaluation) {
      if (isOn()) emit(current(), EVALUATED, (data) => data.evaluated(evaluation));
    },

    stopped(stop) {
      if (isOn()) emit(current(), 'workflow.stopped', (data) => data.stopped(current().actions, stop));
    },

    childEnv() {
      const { id } = current();
      return id === undefined ? { ...process.env } : { ...process.env, [PARENT_VARIABLE]: id };
    },
  };
}

function failureOf(exitCode: typeof process.exitCode): Thrown | undefined {
  return Number(exitCode) ? { error: `Exited with code ${exitCode}.` } : undefined;
}

function stopwatch(): () => number {
  const start = performance.now();
  return () => Math.round(performance.now() - start);
}
