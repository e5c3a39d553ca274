export { pruneTraces } from './trace/prune.ts';
export { traceTool } from './trace/tool.ts';
export { createTrace } from './trace/trace.ts';
export type * from './trace/types.ts';
export { createWorkspaceRecorder } from './workspace/recorder.ts';
export type * from './workspace/types.ts';
