export { pruneTraces } from './trace/prune.ts';
export { traceTool } from './trace/tool.ts';
export { createTrace } from './trace/trace.ts';
export type {
  Candidate,
  PruneOptions,
  StepFields,
  StepHandle,
  Trace,
  TraceDetails,
  TraceOptions,
} from './trace/types.ts';
export { createWorkspaceRecorder } from './workspace/recorder.ts';
export type { WorkspaceRecorder, WorkspaceRecorderOptions } from './workspace/types.ts';
