export { createTrace } from './trace/trace.ts';
export type { Candidate, Step, StepFields, Trace, TraceDetails, TraceOptions } from './trace/types.ts';
export { createWorkspaceRecorder } from './workspace/recorder.ts';
export type * from './workspace/types.ts';
