import type { Observed } from '../observe.ts';

/** What is known of a whole trace. All of it can also be set later. */
export interface TraceDetails {
  provider?: string;
  model?: string;
  /** Of the program that is traced. */
  version?: string;
  commit?: string;
  viewport?: { width: number; height: number } | null;
  /** The content that the run was given, such as a page's HTML. Only its hash is stored. */
  fixture?: string | Uint8Array;
  /** Only the origin is stored. */
  url?: string;
  /** Only its hash is stored, also where other text quotes it. */
  sessionId?: string;
  /** The browser target or tab. Only its hash is stored, also where other text quotes it. */
  targetId?: string;
  /** Prompts, answers and typed text. Never stored, and masked where later text quotes them. */
  privateTexts?: readonly string[];
}

export interface TraceOptions extends TraceDetails {
  /** What is being run. With `provider` it is the run's title, by which `diff` pairs runs. */
  command: string;
  /** By default `RENDER_TRACE_DIR`. With neither, nothing is written. */
  dir?: string;
  /** Stores no error messages, only their codes. */
  omitMessages?: boolean;
  /** Told why something could not be recorded. By default nobody is. */
  onError?: (error: unknown) => void;
}

/** An element that was considered. */
export interface Candidate {
  ref?: string;
  selector?: string;
  strategy?: string;
  /** Whether it was accepted. */
  ok: boolean;
  /** Why not, such as `not-visible`. */
  reason?: string;
  confidence?: number;
  /** How many elements matched. */
  matches?: number;
}

export interface StepFields {
  /** What the step is for, as a stable name such as `send.click`. Never the prompt. */
  intent: string;
  /** What it does, such as `click`, `fill` or `navigate`. */
  action?: string;
  /** Of the element that was chosen. */
  ref?: string;
  selector?: string;
  role?: string;
  /** How the element was found. */
  strategy?: string;
  cache?: 'hit' | 'miss' | 'stale' | 'unused';
  /** In the order tried. */
  candidates?: readonly Candidate[];
  selectorsTried?: readonly string[];
  /** A snapshot of the page before the action. Only its hash is stored. */
  before?: string | Uint8Array;
  /** A snapshot of the page after the action. Only its hash is stored. */
  after?: string | Uint8Array;
  /** What was observed after the action. Text is left out. */
  evidence?: Readonly<Record<string, boolean | number>>;
  /** A PNG, JPEG, GIF or WebP image, saved beside the trace as it is. */
  screenshot?: Uint8Array;
  /** Fails the step without throwing. */
  error?: unknown;
}

/** What a step's action is given. */
export interface StepHandle {
  /** Adds what was learned while the step ran. */
  set(fields: Partial<StepFields>): void;
}

export interface Trace {
  readonly id: string;
  /** Undefined when recording is off, or the file could not be made. */
  readonly file: string | undefined;
  set(details: TraceDetails): void;
  /** Records a step that is over. */
  step(fields: StepFields): void;
  /** Runs and times `action`, and returns or throws what it does. */
  step<T>(fields: StepFields, action: (step: StepHandle) => T): Observed<T>;
  /** Runs `action`, ends the trace, and returns or throws what `action` does. */
  run<T>(action: (trace: Trace) => T): Observed<T>;
  /** With an error, the trace has failed and the error gets a `traceId`. Nothing is recorded afterwards. */
  end(error?: unknown): void;
}

export interface PruneOptions extends Pick<TraceOptions, 'dir' | 'onError'> {
  /** Deletes the traces that were last written longer ago. */
  maxAgeDays?: number;
  /** Keeps the newest traces that fit, counting their screenshots. */
  maxBytes?: number;
}
