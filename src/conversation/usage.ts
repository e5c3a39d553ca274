import type { Usage } from '../model/report.ts';

type Count = number | null | undefined;

/** `input` includes the cached parts. Undefined when nothing is counted. */
export function usageOf(
  input: Count,
  output: Count,
  cacheRead?: Count,
  cacheWrite?: Count,
): Usage | undefined {
  if (!input && !output) return undefined;
  const usage: Usage = { inputTokens: input ?? 0, outputTokens: output ?? 0 };
  if (cacheRead) usage.cacheReadTokens = cacheRead;
  if (cacheWrite) usage.cacheWriteTokens = cacheWrite;
  return usage;
}

/** For a producer whose input count leaves the cache out. */
export function usageBesideCache(
  fresh: Count,
  output: Count,
  cacheRead?: Count,
  cacheWrite?: Count,
): Usage | undefined {
  return usageOf((fresh ?? 0) + (cacheRead ?? 0) + (cacheWrite ?? 0), output, cacheRead, cacheWrite);
}

export function addUsage(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  if (!a || !b) return a ?? b;
  const sum = combine(a, b, (x, y) => x + y);
  return sum && (a.isLowerBound || b.isLowerBound) ? { ...sum, isLowerBound: true } : sum;
}

/** What `a` has beyond `b`. */
export function excessUsage(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  return a && b ? combine(a, b, (x, y) => Math.max(0, x - y)) : a;
}

function combine(a: Usage, b: Usage, operation: (x: number, y: number) => number): Usage | undefined {
  return usageOf(
    operation(a.inputTokens, b.inputTokens),
    operation(a.outputTokens, b.outputTokens),
    operation(a.cacheReadTokens ?? 0, b.cacheReadTokens ?? 0),
    operation(a.cacheWriteTokens ?? 0, b.cacheWriteTokens ?? 0),
  );
}
