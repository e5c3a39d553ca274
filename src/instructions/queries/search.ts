import { oncePerKey } from '../../common/collections.ts';
import type { SearchMatch, PathFilter, SearchAnswer, Span } from './answers.ts';
import type { PhraseFinder } from './phrase.ts';
import { mergeRoots, reachOf, type Reach } from './root-paths.ts';
import type { Scene } from './scene.ts';
import { sumCounts } from './upstream.ts';

const PATHS_LISTED_PER_MATCH = 20;

export function search(scene: Scene, find: PhraseFinder, filter: PathFilter): SearchAnswer {
  const reachOfSpan = oncePerKey(
    (span: Span) => reachOf(scene, span, filter, PATHS_LISTED_PER_MATCH),
    ({ path, active }) => `${active} ${path}`,
  );
  const found = [...scene.documents.keys()]
    .flatMap((path) => scene.spansOf(path))
    .flatMap((span) => {
      const ranges = find(span.text);
      return ranges.length > 0 ? [{ span, ranges, reach: reachOfSpan(span) }] : [];
    })
    .sort(
      (a, b) =>
        Number(b.span.active) - Number(a.span.active) ||
        Number(b.reach.rootCount > 0) - Number(a.reach.rootCount > 0),
    );
  const reaches = found.map(({ reach }) => reach);

  return {
    context: scene.context,
    matches: found.map(({ span, ranges, reach }) => matchOf(scene, span, ranges, reach)),
    roots: mergeRoots(reaches.flatMap(({ roots }) => roots)),
    paths: found.flatMap(({ span, reach }) => reach.paths.map((path) => ({ spanId: span.id, ...path }))),
    pathCount: sumCounts(reaches.map(({ pathCount }) => pathCount)),
    activePathCount: sumCounts(reaches.map(({ activePathCount }) => activePathCount)),
    ...(reaches.some(({ pathsCappedAt }) => pathsCappedAt) && { pathsCappedAt: PATHS_LISTED_PER_MATCH }),
    ...(reaches.some(({ countsAreLowerBounds }) => countsAreLowerBounds) && { countsAreLowerBounds: true }),
  };
}

function matchOf(scene: Scene, span: Span, ranges: SearchMatch['ranges'], reach: Reach): SearchMatch {
  const { id: spanId, path, lineStart, lineEnd, text, headings, active } = span;
  const { rootCount, activeRootCount, pathCount, activePathCount } = reach;
  const verdict = scene.verdictOf(span);
  return {
    spanId,
    path,
    lineStart,
    lineEnd,
    text,
    headings,
    ranges,
    active,
    verdict,
    rootCount,
    activeRootCount,
    pathCount,
    activePathCount,
  };
}
