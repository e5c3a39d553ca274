import { addUsage, excessUsage } from '../../conversation/usage.ts';
import type { Usage } from '../../model/report.ts';
import { isEmbedding, isModelCall, type SpanNode } from './tree.ts';

/** The tokens that are counted below a span. */
interface Inside {
  all?: Usage;
  /** Without those of embeddings and of the work of tools, which an agent's own sum leaves out. */
  direct?: Usage;
  /** A response among the direct ones has no count. */
  hasGap?: boolean;
}

/** Gives each node the tokens that count on it, and returns their sum. `nodes` are depth first. */
export function countUsage(nodes: readonly SpanNode[]): Usage | undefined {
  // Exporters differ on whether the input includes the cache, and each keeps to its way.
  const writerOf = ({ span }: SpanNode): string => `${span.origin.scope} ${span.meaning.provider}`;
  const withoutCache = new Set(nodes.filter(({ span }) => span.meaning.leavesOutCache).map(writerOf));
  const insides = new Map<SpanNode | undefined, Inside>();
  let total: Usage | undefined;
  let isLowerBound = nodes.some(({ detached }) => detached);
  for (const node of nodes.toReversed()) {
    const inside = insides.get(node) ?? {};
    const given = node.isTwin ? undefined : node.span.meaning.usage;
    node.usage = ownUsage(given && withoutCache.has(writerOf(node)) ? withCache(given) : given, inside);
    total = addUsage(total, node.usage) ?? total ?? node.usage;
    // A streamed call can record zeros, and leave the real counts to its wrapper.
    const own = given && given.inputTokens + given.outputTokens > 0 ? node.usage : undefined;
    const isGap = isModelCall(node) && node.outcome.status === 'ok';
    const hasGap = !own && (inside.hasGap || (isGap && !inside.all));
    const outer = insides.get(node.parent) ?? {};
    insides.set(node.parent, outer);
    outer.all = addUsage(outer.all, addUsage(inside.all, own));
    if (node.role === 'tool' || isEmbedding(node) || !node.parent) isLowerBound ||= hasGap;
    else {
      outer.direct = addUsage(outer.direct, addUsage(inside.direct, own));
      outer.hasGap ||= hasGap;
    }
  }
  return total && isLowerBound ? { ...total, isLowerBound } : total;
}

/** Wrappers repeat or sum the usage of the calls inside them, so only what those leave untold counts on them. */
function ownUsage(given: Usage | undefined, { all, direct, hasGap }: Inside): Usage | undefined {
  if (direct) return hasGap ? excessUsage(given, direct) : undefined;
  return given?.inputTokens === all?.inputTokens && given?.outputTokens === all?.outputTokens
    ? undefined
    : given;
}

function withCache(usage: Usage): Usage {
  const { inputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  return { ...usage, inputTokens: inputTokens + cacheReadTokens + cacheWriteTokens };
}
