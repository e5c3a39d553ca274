/* What the fold keeps of a trail. Files come in no causal order, so only a call and its evaluation are
   joined before the end. */
import type { DraftRun } from '../../model/draft.ts';
import type { Attempts, Evidence, Facts } from '../../model/evidence.ts';
import type { Decision, Location, Step, StepStatus, Usage } from '../../model/report.ts';
import type { Intake, RunIntake } from '../../redact/intake.ts';

export interface Actor {
  label: string;
  /** Free of personal ids. */
  key: string;
}

export interface Rule {
  template?: string;
  index?: number;
  effect?: string;
  digest?: string;
}

export interface Call {
  id: string;
  parentId?: string;
  capability: string;
  status: StepStatus;
  /** The rule's sentence, the error, or the reason for a negative result. */
  message?: string;
  /** It answered `ok: false` or `pass: false`. */
  isNegative?: boolean;
  isTrailRead: boolean;
  start?: number;
  duration?: number;
  source: Location;
  actor?: Actor;
  /** Who made it, and where. Absent while it is unfinished. */
  facts?: Facts;
  rule?: Rule;
  argsBinding?: string;
  errorCode?: string;
  model?: string;
  usage?: Usage;
  /** The id of the pipeline that it ran. */
  pipelineId?: string;
  input?: Evidence;
  output?: Evidence;
  request?: Request;
  /** Of an unfinished call. */
  isAllowed?: boolean;
  /** As last drafted without a gate, an answer or stages. */
  step?: Step;
}

/** What other events add to a call. */
export interface Joined {
  parentId?: string;
  usage?: Usage;
  gate?: Gate;
  answer?: Answer;
  stages?: Attempts;
}

/** What policy was asked before a call. Without an audited twin, it is all that is known of the call. */
export interface Evaluation extends Pick<
  Call,
  'parentId' | 'capability' | 'message' | 'isTrailRead' | 'start' | 'source'
> {
  rule?: Rule;
  argsBinding?: string;
  isAllowed?: boolean;
  request: Request;
}

/** What an evaluation adds to its audited call. */
export interface Request {
  risk?: string;
  actions?: string;
  argsBinding?: string;
}

export interface Turn {
  id: string;
  index?: number;
  /** When the model replied, which is before the turn's tools ran. */
  repliedAt?: number;
  latency?: number;
  usage?: Usage;
  source: Location;
  content: Evidence[];
}

export interface Gate {
  id?: string;
  pipelineId?: string;
  capability?: string;
  reason?: string;
  facts: Facts;
}

export interface Answer extends Omit<Decision, 'stepId' | 'source'> {
  runId?: string;
  callId?: string;
  source: Location;
}

/** The events that name one run. */
export class RunEvents {
  readonly calls = new Map<string, Call>();
  /** Those whose call has not come. */
  readonly evaluations = new Map<string, Evaluation>();
  readonly gates: Gate[] = [];
  readonly withheld: RunIntake;
  /** Errors, and the replies that may repeat them. A parent's input is logged after its child's error, so is not here. */
  readonly replies: RunIntake;
  // Made when first needed, since few runs have them.
  turns?: Map<string, Turn>;
  stagesByPipeline?: Map<string | undefined, Attempts>;
  readonly paths = new Set<string>();
  agentStart?: { stance?: string; content: Evidence[]; source: Location };
  agentEnd?: { reason?: string; usage?: Usage; content: Evidence[] };
  /** The last draft, with what went into it from outside. The run's next event clears it. */
  drafted?: { run: DraftRun; answers: readonly Answer[]; startup?: Startup; rootStart?: number };

  constructor(
    readonly id: string,
    intake: Intake,
  ) {
    this.withheld = intake.forRun();
    this.replies = intake.forRun();
  }
}

/** One start of the producer. */
export interface Startup {
  version: string;
  at: number;
  path: string;
}

export class Trail {
  readonly runs = new Map<string, RunEvents>();
  /** The run of each audited call, by each id that other events may know the call by. */
  readonly runIdByCall = new Map<string, string>();
  readonly answers: Answer[] = [];
  readonly startups: Startup[] = [];
  readonly revocationPaths: string[] = [];
  readonly repeatPaths: string[] = [];
  readonly policyProblems: { path: string; count: number }[] = [];
}
