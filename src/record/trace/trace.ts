import { randomBytes } from 'node:crypto';
import { quietly } from '../quietly.ts';
import { STEP_FIELDS } from './fields.ts';
import { fieldsOf, textsIn } from '../given.ts';
import { observeAction, type Thrown } from '../observe.ts';
import { Recording, thrownOf, type HostSettings } from './recording.ts';
import type { StepFields, StepHandle, Trace, TraceOptions } from './types.ts';

/** Starts a trace. No method of it throws an error of its own, and with no directory none writes. */
export function createTrace(options: TraceOptions): Trace {
  return startTrace(options).trace;
}

interface Started {
  trace: Trace;
  /** Runs `write` if the trace is being recorded, and keeps any error from the caller. */
  record<T>(write: (recording: Recording) => T): T | undefined;
  end(thrown?: Thrown): void;
}

export function startTrace(options: TraceOptions, host: HostSettings = {}): Started {
  const id = randomBytes(8).toString('hex');
  let recording = quietly(() => Recording.open(id, options, host), options);

  const record: Started['record'] = (write) =>
    recording && !recording.file.isBroken ? quietly(() => write(recording!), options) : undefined;

  function end(thrown?: Thrown): void {
    record((open) => open.end(thrown));
    recording = undefined;
  }

  function step(fields: StepFields, action?: (step: StepHandle) => unknown): unknown {
    host.onStep?.();
    const given = fieldsOf(fields, STEP_FIELDS);
    const start = record((open) => (action ? open.startStep(given) : open.nextStep()));
    const settled = (thrown?: Thrown, result?: unknown): void => {
      record(({ privacy }) => privacy.declareResult(textsIn(result)));
      const { screenshot } = given;
      const path = screenshot ? record(({ file }) => file.saveScreenshot(screenshot)) : undefined;
      record((open) => open.endStep(start ?? open.nextStep(), given, path, thrown));
    };
    if (!action) return settled();
    const handle: StepHandle = { set: (more) => void Object.assign(given, fieldsOf(more, STEP_FIELDS)) };
    // A bound function adds no frame to the stack of the action's error.
    return observeAction(Function.prototype.bind.call(action, undefined, handle), settled);
  }

  const trace: Trace = {
    id,
    file: recording?.file.path,
    set: (details) => record((open) => open.set(details)),
    step: step as Trace['step'],
    run: (action) => observeAction(() => action(trace), end),
    end: (error) => end(thrownOf(error)),
  };
  return { trace, record, end };
}
