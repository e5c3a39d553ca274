// The queries' answers for a terminal. Each takes one answer for each agent, and gives lines.
export { effectiveAsText } from './effective.ts';
export { graphAsText } from './graph.ts';
export { sessionAsText } from './session.ts';
export { sourceAsText } from './source.ts';
export { searchAsText, traceAsText } from './trace.ts';
