import type { JSX } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { Highlighted } from '../components/Text.tsx';
import { Growing } from '../components/under-way.ts';
import type { Navigate } from './address.ts';
import { failureBeside, failuresOf } from './failures.ts';
import { Inspector } from './inspector/Inspector.tsx';
import { filterRuns } from './runs/filter.ts';
import { RunList } from './runs/RunList.tsx';
import { SearchIndex } from './search/search-index.ts';
import { SearchBox } from './search/SearchBox.tsx';
import { Selection } from './selection.ts';
import { useFillWindow } from './shared/fill-window.ts';
import { Help } from './shared/Help.tsx';
import { traceKeys } from './shared/key-lists.ts';
import { useShortcuts } from './shared/shortcuts.ts';
import { AboveRun } from './shell/above-run.ts';
import { CopyButtons } from './shell/CopyButtons.tsx';
import { FailedOnly } from './shell/FailedOnly.tsx';
import { useRevealLinked } from './shell/reveal-linked.ts';
import { RunNotes } from './shell/RunNotes.tsx';
import { ViewTabs } from './shell/ViewTabs.tsx';
import type { RootProps } from './start.tsx';
import { viewAt, viewsFor } from './views/index.ts';
import { REPLAY } from './views/replay/index.ts';

const NO_HITS: number[] = [];

export function App({ store, address, navigate }: RootProps): JSX.Element {
  const { report } = store;
  const { actor, outcome } = address;
  const query = address.q?.trim() ?? '';
  const index = useMemo(() => new SearchIndex(store), [store]);
  const filtered = useMemo(() => filterRuns(report.runs, { actor, outcome }), [report, actor, outcome]);
  const isFailedOnly = address.only === 'failed';
  const hits = query ? index.find(query, filtered, isFailedOnly) : undefined;
  const listed = useMemo(() => (hits ? [...hits.keys()] : filtered), [hits, filtered]);

  const [revealCount, setRevealCount] = useState(0);
  const reveal: Navigate = (change, series) => {
    navigate(change, series);
    setRevealCount((count) => count + 1);
  };
  const [verdictOn, growing] = [useContext(AboveRun), useContext(Growing)];
  const selection = new Selection(
    store,
    listed,
    address,
    reveal,
    revealCount,
    verdictOn ? 'selected' : growing,
  );
  const { run, diagnosed } = selection.model;
  const views = viewsFor(selection.model);
  const view = viewAt(selection.model, address);
  const matching = hits ? (hits.get(run) ?? NO_HITS) : isFailedOnly ? failuresOf(selection.model) : undefined;
  const isChosen = address.step !== undefined && address.follow === undefined && !selection.missing;
  const isOpenByDefault = !view.standsAlone || isChosen;
  const isInspecting = address.inspector === undefined ? isOpenByDefault : address.inspector !== 'closed';
  const closeInspector = (): void => navigate({ inspector: 'closed' });
  const goToFailure = (by: 1 | -1): void => {
    const failure = failureBeside(selection.model, selection.step, by);
    if (failure === undefined) return;
    const step = failure === diagnosed ? undefined : run.steps[failure]!.id;
    reveal({ run: run.id, step, at: undefined, q: undefined, inspector: undefined });
  };
  useRevealLinked();
  useShortcuts({
    Escape: closeInspector,
    i: () => navigate({ inspector: isInspecting ? 'closed' : isOpenByDefault ? undefined : 'open' }),
    f: () => goToFailure(1),
    F: () => goToFailure(-1),
  });

  return (
    <Highlighted.Provider value={query}>
      {verdictOn?.(run)}
      <div class="workspace" ref={useFillWindow()}>
        <div class="toolbar">
          <ViewTabs views={views} shown={view} navigate={navigate} />
          <FailedOnly address={address} selection={selection} />
          <SearchBox navigate={reveal} {...{ address, index, filtered, hits, selection }} />
          <div class="tools">
            <CopyButtons store={store} address={address} selection={selection} />
            <Help of={traceKeys(views)} />
          </div>
        </div>
        {selection.missing && (
          <p class="notice missing-target" role="status">
            The link names a {selection.missing} that this report does not hold
            {selection.missing === 'run' && ', so another is shown'}.
          </p>
        )}
        <div class="panes">
          {report.runs.length > 1 && (
            <RunList all={report.runs} {...{ listed, hits, address, navigate, selection }} />
          )}
          <div
            class="card pane stage"
            role="tabpanel"
            id="stage"
            aria-labelledby={`tab-${view.name}`}
            key={run.id}
          >
            <view.Component selection={selection} hits={matching} />
            {!view.standsAlone && <RunNotes selection={selection} />}
          </div>
          {isInspecting && (
            <Inspector
              store={store}
              selection={selection}
              phase={view === REPLAY ? selection.phase : 'ended'}
              isSheet={isChosen || address.inspector === 'open'}
              onClose={closeInspector}
            />
          )}
        </div>
      </div>
    </Highlighted.Provider>
  );
}
