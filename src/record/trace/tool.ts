import { fieldOf, itemsOf, textsIn } from '../given.ts';
import { observeAction, type Observed, type Thrown } from '../observe.ts';
import { startTrace } from './trace.ts';
import type { Trace, TraceOptions } from './types.ts';

/**
 * Wraps an MCP tool handler, so that each call is one trace. `handler` gets the trace, then what the server
 * passed. Neither the arguments nor the result are stored or changed.
 */
export function traceTool<Args extends unknown[], Result>(
  options: TraceOptions,
  handler: (trace: Trace, ...args: Args) => Result,
): (...args: Args) => Observed<Result> {
  return (...args) => {
    const { trace, record, end } = startTrace(options);
    record(({ privacy }) => {
      for (const holder of args)
        for (const id of ['sessionId', 'targetId']) privacy.identity(fieldOf(holder, id));
      privacy.declareArguments(textsIn(args[0]));
    });
    return observeAction(
      () => handler(trace, ...args),
      (thrown, result) => end(thrown ?? reportedError(result)),
    );
  };
}

/** MCP has a tool report its own failure in a result, with `isError` and the reason as text content. */
function reportedError(result: unknown): Thrown | undefined {
  if (fieldOf(result, 'isError') !== true) return undefined;
  const texts = itemsOf(fieldOf(result, 'content'))?.map((item) => fieldOf(item, 'text'));
  return { error: { code: 'mcp.tool-error', message: texts?.find((text) => typeof text === 'string') } };
}
