import type { ContextType, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Completeness } from '../../components/Completeness.tsx';
import { ServedSharing } from '../../components/sharing.tsx';
import { UnderWay } from '../../components/under-way.ts';
import { titleOf, Verdict } from '../../components/verdict/Verdict.tsx';
import type { Run } from '../../model/report.ts';
import { stacksOf } from '../../output/instructions/stacks.ts';
import { IN_PLACE, type Navigate } from '../address.ts';
import { DebuggerExtras } from '../debugger/extras.ts';
import { MissingFile } from '../debugger/parts/MissingFile.tsx';
import { FullApp } from '../FullApp.tsx';
import type { RootProps } from '../start.tsx';
import { Connection, type Live } from './connection.ts';
import { editorLink } from './editor-link.ts';
import { keepPlace } from './keep-place.ts';
import { LiveBar } from './LiveBar.tsx';
import { addressOfNewest } from './newest.ts';
import { runsUnderWay } from './under-way.ts';

interface Props extends RootProps {
  revision: string;
  /** The plain page's "How to read this". */
  guide: Element;
}

export function LivePage(props: Props): JSX.Element {
  const { address, navigate, guide } = props;
  const live = useLive(props);
  const { store, link } = live;
  const { report } = store;
  const { runs, instructions } = report;
  const isGone = link === 'gone';
  const underWay = useMemo(() => (isGone ? new Set<Run>() : runsUnderWay(report)), [report, isGone]);
  const stacks = useMemo(
    () => (instructions && runs.length === 0 ? stacksOf(instructions, []) : []),
    [instructions, runs.length],
  );
  const title = `${isGone ? 'Server gone · ' : ''}${titleOf(report, underWay)}`;
  useLayoutEffect(() => void (document.title = title), [title]);

  // The followed step is not written to the address, so following leaves the history alone.
  const isFollowing = address.follow !== undefined;
  const followed = useMemo(
    () => isFollowing && { ...addressOfNewest(store), follow: undefined },
    [store, isFollowing],
  );
  const navigateByHand: Navigate = (change, series) =>
    navigate('run' in change ? { ...followed, ...change } : change, series);
  const toggleFollow = (): void =>
    navigate(followed || { follow: 'on', tab: undefined, run: undefined, step: undefined, at: undefined });

  return (
    <UnderWay.Provider value={underWay}>
      <div class="masthead">
        <LiveBar live={live} isFollowing={isFollowing} onToggleFollow={toggleFollow} />
        <Verdict report={report} stacks={stacks} isServed isWaiting={live.status.notes.length > 0} />
      </div>
      <main>
        <div id="viewer">
          {!instructions && address.file !== undefined && <MissingFile path={address.file} />}
          {(runs.length > 0 || instructions) && (
            <DebuggerExtras.Provider value={extrasOf(live)}>
              <FullApp store={store} address={{ ...address, ...followed }} navigate={navigateByHand} />
            </DebuggerExtras.Provider>
          )}
        </div>
        {(report.sources.length > 0 || runs.length > 0 || !instructions) && <Completeness report={report} />}
        <div class="columns">
          <ServedSharing report={report} />
          <div ref={(element) => void (element && !element.firstChild && element.append(guide))} />
        </div>
      </main>
    </UnderWay.Provider>
  );
}

function useLive({ store, revision, address, navigate }: Props): Live {
  const [live, setLive] = useState<Live>({
    store,
    link: 'connecting',
    status: { isStale: false, notes: [] },
  });
  const shown = useRef({ live, address });
  shown.current = { live, address };
  useLayoutEffect(() => {
    // A paused replay would show each new step as "Not yet".
    if (location.hash === '') navigate({ view: 'tree' }, IN_PLACE);
    new Connection(live, revision, (next) => {
      const { live: before, address } = shown.current;
      if (next.store !== before.store) navigate(keepPlace(address, before.store, next.store), IN_PLACE);
      setLive(next);
    }).start();
  }, []);
  return live;
}

function extrasOf({ link, status }: Live): ContextType<typeof DebuggerExtras> {
  const reason = link === 'gone' ? 'the server is gone' : status.isStale && 'a file has changed';
  return {
    mark: reason && (
      <p class="out-of-date status is-flagged" role="status">
        Out of date: {reason}
      </p>
    ),
    actionAt: (path, line) => {
      const href = editorLink(status.editor, path, line);
      return (
        href && (
          <a class="editor-link" href={href}>
            {line === undefined ? 'Open in editor' : `Open line ${line} in editor`}
          </a>
        )
      );
    },
  };
}
