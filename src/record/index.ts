export { createTrace } from './trace/trace.ts';
export type { Candidate, Step, StepFields, Trace, TraceDetails, TraceOptions } from './trace/types.ts';
