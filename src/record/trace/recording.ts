import { VERSION } from '../../version.ts';
import { configuredDir, TraceFile } from './file.ts';
import {
  isUnresolved,
  messageOf,
  storedDetails,
  storedError,
  storedStep,
  type GivenStep,
  type StoredError,
} from './fields.ts';
import { fieldOf } from '../given.ts';
import type { Thrown } from '../observe.ts';
import { Privacy } from './privacy.ts';

/** Every v1 key, which each line has. */
const NO_DETAILS = {
  recorderVersion: VERSION,
  gitCommit: null,
  agbrowseVersion: null,
  command: null,
  provider: null,
  modelAlias: null,
  sessionIdHash: null,
  targetIdHash: null,
  urlOrigin: null,
  evidenceHashes: {},
  viewport: null,
  steps: [],
  artifacts: [],
  sourceAudit: null,
  errorEnvelope: null,
};
/** agbrowse takes the status of a line's last step for that of the command, which a step's own end is not. */
const RUNNING = { type: 'command', status: 'running' };
const DEEPEST_CAUSE = 8;

/** Errors whose `traceId` is ours to replace. Any other is the caller's. */
const tagged = new WeakSet<object>();

/** For a test runner that starts the trace for its user. */
export interface HostSettings {
  /** Masked in every string, at any length, as by `--redact`. */
  redact?: readonly string[];
  /** Adds no `traceId`, with which an error would no longer equal the one that a test expects. */
  keepsErrors?: boolean;
  onStep?: () => void;
}

export interface StepStart {
  stepId: string;
  ts: string;
  /** Absent for a step that was over when it was recorded. */
  clock?: number;
}

/** A trace that is being written. Its methods may throw; `createTrace` keeps that from the caller. */
export class Recording {
  readonly privacy: Privacy;
  readonly #omitMessages: boolean;
  #details: { command: string | null };
  #steps = 0;
  #lastFailure?: Thrown & { stepId: string; isLastStep: boolean };

  /** Undefined when no directory is configured. */
  static open(id: string, options: unknown, host: HostSettings): Recording | undefined {
    const dir = configuredDir(fieldOf(options, 'dir'));
    return dir === undefined ? undefined : new Recording(id, new TraceFile(dir, id), options, host);
  }

  private constructor(
    private readonly id: string,
    readonly file: TraceFile,
    options: unknown,
    private readonly host: HostSettings,
  ) {
    this.privacy = new Privacy(host.redact);
    this.#omitMessages = Boolean(fieldOf(options, 'omitMessages'));
    this.#details = {
      ...NO_DETAILS,
      ...storedDetails(options, this.privacy),
      command: this.privacy.label(fieldOf(options, 'command')) ?? null,
    };
    file.append(this.#details);
  }

  set(details: unknown): void {
    const stored = storedDetails(details, this.privacy);
    // A test is often named after its prompt, and declares that only once it has begun.
    const { command } = this.#details;
    const masked = command && this.privacy.maskedTitle(command);
    if (masked) {
      this.file.replace(`"command":${JSON.stringify(command)}`, `"command":${JSON.stringify(masked)}`);
      this.#details.command = masked;
    }
    if (Object.keys(stored).length > 0) this.file.append((this.#details = { ...this.#details, ...stored }));
  }

  nextStep(): StepStart {
    return { stepId: String(++this.#steps), ts: new Date().toISOString() };
  }

  /** Written before the action runs, so that a trace shows where its process hung or died. */
  startStep(step: GivenStep): StepStart {
    const start = this.nextStep();
    this.privacy.declarePages([step.before]);
    this.file.append({
      ...this.#details,
      steps: [{ type: 'step', ...start, status: 'started', ...storedStep(step, this.privacy) }],
    });
    return { ...start, clock: performance.now() };
  }

  endStep({ stepId, ts, clock }: StepStart, step: GivenStep, screenshotPath?: string, thrown?: Thrown): void {
    const durationMs = clock === undefined ? undefined : Math.round(performance.now() - clock);
    const failure = thrown ?? thrownOf(step.error);
    this.privacy.declarePages([step.before, step.after]);
    this.#noteEnd(stepId, failure);
    const status = failure ? (isUnresolved(step) ? 'unresolved' : 'error') : 'ok';
    const stored = storedStep(step, this.privacy);
    const error = failure && this.#stored(failure);
    this.file.append({
      ...this.#details,
      steps: [{ type: 'step', stepId, ts, status, durationMs, ...stored, screenshotPath, error }, RUNNING],
    });
    if (thrown) this.#tag(thrown);
  }

  end(thrown?: Thrown): void {
    this.file.append({
      ...this.#details,
      steps: [{ type: 'command-result', status: thrown ? 'error' : 'complete' }],
      errorEnvelope: thrown
        ? { ...this.#stored(thrown), traceId: this.id, stepId: this.#stepToBlame(thrown) }
        : null,
    });
    if (thrown) this.#tag(thrown);
  }

  /** An error that passes through nested steps stays with the innermost, which began last. */
  #noteEnd(stepId: string, failure: Thrown | undefined): void {
    const last = this.#lastFailure;
    const isPassing = last && last.error === failure?.error && Number(last.stepId) > Number(stepId);
    if (failure && !isPassing) this.#lastFailure = { ...failure, stepId, isLastStep: true };
    else if (last) last.isLastStep = failure !== undefined;
  }

  #stored({ error }: Thrown): StoredError {
    return storedError(error, this.privacy, this.#omitMessages);
  }

  /** A failure that the program went on from is to blame only if the error is that one, a copy, or wraps it. */
  #stepToBlame({ error }: Thrown): string | undefined {
    const failure = this.#lastFailure;
    if (!failure || failure.isLastStep) return failure?.stepId;
    const message = messageOf(failure.error);
    for (let cause = error, depth = 0; cause && depth < DEEPEST_CAUSE; depth++) {
      if (cause === failure.error || (message && messageOf(cause) === message)) return failure.stepId;
      cause = fieldOf(cause, 'cause');
    }
    return undefined;
  }

  #tag({ error }: Thrown): void {
    if (this.host.keepsErrors) return;
    if (typeof error !== 'object' || error === null || ('traceId' in error && !tagged.has(error))) return;
    const property = { value: this.id, enumerable: true, writable: true, configurable: true };
    if (Reflect.defineProperty(error, 'traceId', property)) tagged.add(error);
  }
}

/** As in a Node callback, `null` is no error. */
export function thrownOf(error: unknown): Thrown | undefined {
  return error === undefined || error === null ? undefined : { error };
}
