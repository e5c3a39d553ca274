import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SearchMatch } from '../../../instructions/queries/answers.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { describeLocation } from '../../../output/wording/report.ts';
import { Paged } from '../../shared/Paged.tsx';
import { addressOfFile, useDebugger } from '../state.ts';
import { Excerpt } from '../parts/Excerpt.tsx';
import { NavigateButton } from '../parts/links.tsx';
import { VerdictBox } from '../parts/labels.tsx';
import { describeCounts, PathFilters, RootPaths } from '../parts/RootPaths.tsx';
import { toneOf } from '../wording.ts';

const MOST_MATCHES_UNFOLDED = 3;

export function SearchMode(): JSX.Element {
  const { queries, context, graphIndex, address, isActiveOnly } = useDebugger();
  const phrase = address.phrase?.trim() ?? '';
  const all = useMemo(
    () => (phrase ? queries.search(context, phrase, 'shortest').matches : []),
    [queries, context, phrase],
  );
  if (!phrase) return <p class="empty">Type a phrase above, or select some text in a file's source.</p>;

  const active = all.filter((match) => match.active);
  const matches = isActiveOnly ? active : all;
  const withheld = graphIndex.graph.documents.filter((file) => file.withheld).length;
  return (
    <div class="mode-body" key={phrase}>
      <div class="mode-bar">
        <h2 class="mode-title" aria-live="polite">
          {all.length === 0
            ? 'No file in this report has that phrase'
            : `${plural(all.length, 'match', 'matches')}, ${formatCount(active.length)} sent to the model`}
        </h2>
        {matches.length > 0 && <PathFilters />}
      </div>
      <Paged class="matches" items={matches} pageSize={15}>
        {(match) => (
          <Found key={match.spanId} match={match} isFolded={matches.length > MOST_MATCHES_UNFOLDED} />
        )}
      </Paged>
      {matches.length < all.length && (
        <p class="aside">“Active only” hides {plural(all.length - matches.length, 'match', 'matches')}.</p>
      )}
      {withheld > 0 && <p class="aside">Not searched: {plural(withheld, 'file')} whose text is withheld.</p>}
    </div>
  );
}

function Found({ match, isFolded }: { match: SearchMatch; isFolded: boolean }): JSX.Element {
  const { queries, context, pathFilter } = useDebugger();
  // A trace of its own, so that the cap on paths is not shared with the other matches.
  const trace = useMemo(
    () => queries.trace(context, match.spanId, pathFilter)!,
    [queries, context, match.spanId, pathFilter],
  );
  const line = match.lineStart + match.text.slice(0, match.ranges[0]?.[0] ?? 0).split('\n').length - 1;
  const place = addressOfFile(match.path, line);
  return (
    <li class="match">
      <VerdictBox verdict={match.verdict} tone={toneOf(trace.document, match)} />
      <div class="subject">
        <NavigateButton class="inline-link path" to={place}>
          {describeLocation({ path: match.path, line })}
        </NavigateButton>
        <Excerpt text={match.text} ranges={match.ranges} />
      </div>
      <div class="mode-bar">
        <b>{describeCounts(match.rootCount, trace)}</b>
        <NavigateButton to={{ ...place, mode: 'trace', paths: 'all' }}>Show all roots</NavigateButton>
        <NavigateButton to={{ ...place, mode: 'graph' }}>Show graph</NavigateButton>
      </div>
      <RootPaths trace={trace} isFolded={isFolded} />
    </li>
  );
}
