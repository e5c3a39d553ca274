export interface WorkspaceRecorderOptions {
  /** Where the search for the workspace starts. Default: the working folder. */
  cwd?: string;
  /** Told what went wrong while recording, since nothing is thrown. */
  onError?: (error: unknown) => void;
}

/** Each wrapper runs its work once, and returns or throws what the work does, whether tracing is on or off. */
export interface WorkspaceRecorder {
  /** Whether the workspace has tracing on at this moment. */
  readonly enabled: boolean;
  /** One call of a program. `command` is the program's name, then its arguments. */
  invocation<T>(command: readonly string[], work: () => T): T;
  /** One step of a workflow. Pass a process's result, or pieces of it, to `receipt`, which returns them. */
  action<T>(action: WorkflowAction, work: (receipt: <R extends ProcessResult>(result: R) => R) => T): T;
  /** A stretch that holds resources. Tell `released` of each one, with the error if its release failed. */
  scope<T>(scope: WorkflowScope, work: (released: (label: string, error?: unknown) => void) => T): T;
  /** Where the graph stands. Whether that is a change is worked out against the last evaluation by any process. */
  evaluated(evaluation: GraphEvaluation): void;
  /** Why the workflow's loop ended. */
  stopped(stop: WorkflowStop): void;
  /** A copy of the environment in which a child process records under the current invocation. */
  childEnv(): Record<string, string | undefined>;
}

export interface WorkflowAction {
  node: string;
  /** A shell command, or a program and its arguments. */
  command?: string | readonly string[];
  effect?: string;
  reasonCode?: string;
  revision?: string;
  /** Ids of the documents that the step is meant to read. */
  resources?: { required?: readonly string[]; recommended?: readonly string[] };
}

/** The results of `spawnSync` and of a promised `execFile` fit. Output is counted and hashed, never kept. */
export interface ProcessResult {
  exitCode?: number | null;
  /** The exit code, as `spawnSync` names it. */
  status?: number | null;
  signal?: string | null;
  timedOut?: boolean;
  stdout?: string | Uint8Array | null;
  stderr?: string | Uint8Array | null;
  error?: unknown;
}

export interface WorkflowScope {
  executor: 'in-process' | 'subprocess' | 'project-write' | (string & {});
  operation?: string;
  effect?: string;
}

export interface GraphRoute {
  node: string;
  id?: string;
  reasonCode?: string;
  availability?: string;
  command?: string | readonly string[];
}

export interface GraphEvaluation {
  status: 'actionable' | 'waiting-user' | 'blocked' | 'error' | 'complete' | (string & {});
  /** Names the state that was evaluated, such as a hash of it. */
  revision?: string;
  /** The route that was selected. */
  route?: GraphRoute;
  alternatives?: readonly GraphRoute[];
  /** The graph's name. */
  graph?: string;
}

export interface WorkflowStop {
  state: 'complete' | 'failed' | 'blocked' | 'planned' | 'max-steps';
  reasonCode?: string;
  message?: string;
  node?: string;
  /** What to run next. */
  command?: string | readonly string[];
}
