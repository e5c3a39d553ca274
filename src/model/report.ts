/*
 * The one model: every format produces it, every output reads it, and it is the report JSON.
 *
 * `report/roles.ts` says what each string is. Times are epoch milliseconds, durations milliseconds.
 */
import type { Call, FileChange, RecognisedError, RunChange, TestCounts } from './call.ts';
import type { Baseline, Comparison } from './comparison.ts';
import type { ContentKind, Evidence } from './evidence.ts';
import type { FindingCode, Level } from './finding.ts';
import type { LoadedFile, RunSession } from './session.ts';
import type { Checks, Trial } from './trial.ts';
import type { Instructions } from './snapshot.ts';
import type { History, Suite } from './suite.ts';

export type Outcome = 'ok' | 'failed' | 'stopped' | 'unknown';
export type StepStatus = 'ok' | 'failed' | 'refused' | 'held' | 'unfinished';
export type StepKind = 'invocation' | 'action' | 'scope' | 'call' | 'turn' | 'span' | 'step';

declare const redacted: unique symbol;

/** A report that has been through redaction. Outputs accept nothing else. */
export type Report = ReportData & { readonly [redacted]: true };

export interface ReportData {
  reportVersion: 1;
  /** The worst outcome among the runs. */
  outcome: Outcome;
  /** Of the newest run with that outcome. */
  diagnosis?: { headline: string; runId: string };
  /** False for damage, loss or a missing end. True means that no loss was detected. */
  complete: boolean;
  redaction: Redaction;
  sources: Source[];
  /** Newest first. Empty only in a report of instructions alone. */
  runs: Run[];
  instructions?: Instructions;
  baseline?: Baseline;
  /** The keys of tests that passed and left no trace, which is how a later report can call one fixed. */
  untracedPasses?: { key: string }[];
  /** With more than one run or test. */
  suite?: Suite;
  /** What `ci` took over from its baseline. */
  history?: History;
}

export interface Redaction {
  contentIncluded: boolean;
  messagesOmitted: boolean;
  /** Distinct masked values, by the kind named in their marker. */
  masked: Tally[];
  withheld: { kind: ContentKind; count: number }[];
}

export interface Tally {
  name: string;
  count: number;
}

export interface Source {
  path: string;
  format: string;
  records: number;
  damaged: number;
  /** Any problem makes the report incomplete. */
  problems: Problem[];
  unknownKinds?: Tally[];
  unknownFields?: number;
  /** Remarks that are no loss, such as records left out on purpose. */
  notes?: string[];
  /** Of a results file: when its tests began, and the sum of their times. */
  start?: number;
  duration?: number;
}

export interface Problem {
  code: string;
  /** Our own sentence, so it stays when error text is omitted. */
  message: string;
  line?: number;
}

export interface Location {
  path: string;
  line: number;
}

export interface Usage {
  /** Includes the cached part. */
  inputTokens: number;
  outputTokens: number;
  /** The parts of the input that were read from and written to the provider's cache. */
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  /** Tokens were spent that the trace does not count. */
  isLowerBound?: true;
}

export interface Run {
  id: string;
  /** Free of ids and times: equal for the same work on another day. */
  key: string;
  title: string;
  outcome: Outcome;
  /** Of an agent's run that did not end with an answer. The diagnosis is worded from it. */
  ending?: Ending;
  diagnosis?: Diagnosis;
  /** The most serious first. */
  observations?: Observation[];
  /** What its format cannot show, so that no finding says nothing. */
  notChecked?: FindingCode[];
  /** The program that wrote the trace. `version` is absent when it was not recorded. */
  producer: { name: string; version?: string };
  traceId?: string;
  /** Who started the run, as "name (type)" where both are known. */
  actor?: string;
  start?: number;
  duration?: number;
  usage?: Usage;
  /** In US dollars, as the trace records it. */
  cost?: number;
  /** The commit that the work began on. */
  commit?: string;
  lacks?: Lack[];
  /** Paths of the files that the run was built from. */
  sources: string[];
  evidence: Evidence[];
  /** Depth first: parents before children, siblings in the order they began. */
  steps: Step[];
  transitions: Transition[];
  stops: Stop[];
  decisions: Decision[];
  /** Of a coding agent's run, in a report with instructions. */
  session?: RunSession;
  /** Each file once, in the order loaded. Absent when the log records no loads. */
  instructions?: LoadedFile[];
  /** Of an attempt at an eval's task. If it was graded as passed or failed, it has a `test` too. */
  trial?: Trial;
  /** Each file that it changed, by path. */
  changes?: RunChange[];
  /** The test that it was part of. A failed test that left no trace is a run with no steps and no sources. */
  test?: RunTest;
  comparison?: Comparison;
}

export interface RunTest {
  /** From its suite and name. It takes precedence over the run's key in pairing. */
  key: string;
  name: string;
  suite?: string;
  status: 'passed' | 'failed' | 'skipped';
  /** The assertion's message. */
  message?: string;
  checks?: Checks;
  /** What the trace itself came to; absent when the test left no trace. */
  trace?: { outcome: Outcome; finding?: string; message?: string };
}

/** What a format cannot show. */
export type Lack =
  'steps' | 'times' | 'tokens' | 'exit codes' | 'prompt' | 'diffs' | 'denials' | 'ending' | 'working folder';

export interface Ending {
  /**
   * `error` is the provider's, and `crash` that of the agent or its harness. `unanswered`: the agent ended by
   * itself, and gave no reason. `cut-off`: the trace ends in mid-work.
   */
  how:
    | 'error'
    | 'crash'
    | 'interrupted'
    | 'limit'
    | 'refusal'
    | 'filtered'
    | 'forfeit'
    | 'unanswered'
    | 'cut-off';
  limit?: 'turns' | 'tokens' | 'context' | 'cost' | 'time';
  stepId?: string;
}

export interface Diagnosis {
  /** One sentence: `finding`, then the first telling line of `message`. */
  headline: string;
  /** What happened, from codes and structure alone. */
  finding: string;
  message?: string;
  /** What the reader can do next, such as supplying a missing file. */
  advice?: string;
  stepId?: string;
}

/** A finding: something that the run's steps prove, such as a claim of success after a failed check. */
export interface Observation {
  code: string;
  /** Absent in older reports, where it means `note`. */
  level?: Level;
  finding: string;
  /** Absent only in a run that has no steps. */
  stepId?: string;
  /** The other steps that show it. */
  related?: string[];
}

export interface Step {
  /** Unique within its run, and the same after more records are appended. */
  id: string;
  parentId?: string;
  /** Free of ids and times: equal for the same step in another run, whatever its tool is called. */
  key: string;
  name: string;
  kind: StepKind;
  /**
   * Where it matters beyond its kind. `subagent` is the step whose descendants are a subagent's work, `read` a
   * call that gave the model its `files`, and `instructions` the loading of instruction files.
   */
  type?: 'model' | 'subagent' | 'read' | 'compaction' | 'instructions';
  /** The files that it read or changed, relative to the folder that the agent ran in. */
  files?: string[];
  /** Of a model's response. */
  model?: string;
  /** Of an OpenTelemetry span. */
  span?: SpanFacts;
  /** Of an agent's call of a tool. */
  call?: Call;
  /** The first step that made this very call, with the same input. */
  repeats?: string;
  event?: StepEvent;
  /** What the call changed, or set out to change if it is not ok. */
  edits?: FileChange[];
  /** What is recognised in the output of a call that went wrong. Its `message` is made from these. */
  errors?: RecognisedError[];
  /** By the summary of the test runner that it ran. */
  tests?: TestCounts;
  status: StepStatus;
  /** A few words beside the name: "exit code 3", "cache hit". */
  summary?: string;
  /** Why it failed or was stopped: the error, or the rule's sentence. */
  message?: string;
  /** A caveat on a step that is ok, such as "negative result". */
  warning?: string;
  start?: number;
  duration?: number;
  /** Positions in the run's own event order, for formats that have one. */
  firstEvent?: number;
  lastEvent?: number;
  usage?: Usage;
  source?: Location;
  evidence: Evidence[];
}

/** What befell a conversation at a step, beside its calls and responses. */
export interface StepEvent {
  /** A turn is `rewound` by a later `rollback`. A `copy` is a response whose tokens another run counts. */
  what: 'compaction' | 'retry' | 'error' | 'rollback' | 'rewound' | 'copy' | 'no-call';
  /** Tokens, of a compaction. */
  before?: number;
  after?: number;
  httpStatus?: number;
  attempt?: number;
  turns?: number;
}

export interface SpanFacts {
  agentName?: string;
  /** The class of its error, if that says more than "Error". */
  errorType?: string;
  /** The calls inside it. */
  modelCalls?: number;
  toolCalls?: number;
  httpStatus?: number;
}

export interface Position {
  /** Absent once the workflow is complete. */
  node?: string;
  state: string;
  reason?: string;
  revision?: string;
}

export interface Route {
  id?: string;
  node?: string;
  reason?: string;
  availability?: string;
  command?: string;
}

/** One change of graph position. */
export interface Transition {
  event: number;
  at?: number;
  /** The step during which it was seen. */
  stepId?: string;
  from?: Position;
  to: Position;
  route?: Route;
  alternatives: Route[];
  source?: Location;
}

/** Where and why a loop over the graph ended. */
export interface Stop {
  event: number;
  at?: number;
  stepId: string;
  status: StepStatus;
  state: string;
  node?: string;
  code?: string;
  message?: string;
}

/** One answer that a person gave. */
export interface Decision {
  kind: 'approved' | 'declined';
  /** What was asked for. */
  subject: string;
  /** Absent when the trace did not record it; so is `scope`. */
  approver?: string;
  scope?: string;
  at?: number;
  stepId?: string;
  source?: Location;
}
