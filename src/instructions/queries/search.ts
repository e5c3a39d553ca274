import { oncePerKey } from '../../common/collections.ts';
import type { SearchMatch, PathFilter, SearchAnswer, Span } from './answers.ts';
import type { PhraseFinder } from './phrase.ts';
import { mergeRoots, reachOf, type Reach } from './root-paths.ts';
import type { Scene } from './scene.ts';
import { sumCounts } from './upstream.ts';

const PATHS_LISTED_PER_MATCH = 20;

/** What a rendered list or heading does not show. */
const BLOCK_MARK = /^[ \t]{0,40}(?:[-+*]|\d{1,9}[.)]|#{1,6})(?= )/gm;

interface SearchedSpan {
  span: Span;
  ranges: SearchMatch['ranges'];
}

export function search(scene: Scene, find: PhraseFinder, filter: PathFilter): SearchAnswer {
  const reachOfSpan = oncePerKey(
    (span: Span) => reachOf(scene, span, filter, PATHS_LISTED_PER_MATCH),
    ({ path, active }) => `${active} ${path}`,
  );
  const files = [...scene.documents.keys()].map((path) => scene.spansOf(path));
  const within = files.flat().map((span) => ({ span, ranges: find(span.text) }));
  const isFound = ({ ranges }: SearchedSpan): boolean => ranges.length > 0;
  const found = (within.some(isFound) ? within : files.flatMap((spans) => findAcross(spans, find)))
    .filter(isFound)
    .map((place) => ({ ...place, reach: reachOfSpan(place.span) }))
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

/** A phrase that runs on from one span into the next, as a selection over two bullets does, matches each of them. */
function findAcross(spans: readonly Span[], find: PhraseFinder): SearchedSpan[] {
  const text = spans.map((span) => span.text).join('\n');
  const asWritten = find(text);
  const all =
    asWritten.length > 0 ? asWritten : find(text.replace(BLOCK_MARK, (mark) => ' '.repeat(mark.length)));
  let next = 0;
  return spans.map((span) => {
    const [start, end] = [next, next + span.text.length];
    next = end + 1;
    const ranges = all
      .filter(([from, to]) => from < end && to > start)
      .map(([from, to]): [number, number] => [Math.max(from, start) - start, Math.min(to, end) - start]);
    return { span, ranges };
  });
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
