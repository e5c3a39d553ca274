// The queries' answers for a terminal. Each takes one answer for each agent, and gives lines.
export { effectiveAsText } from './text-effective.ts';
export { graphAsText } from './text-graph.ts';
export { sessionAsText } from './text-session.ts';
export { sourceAsText } from './text-source.ts';
export { searchAsText, traceAsText } from './text-trace.ts';
