import type { ContextType, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Completeness } from '../../components/Completeness.tsx';
import { ServedSharing } from '../../components/sharing.tsx';
import { Growing, UnderWay } from '../../components/under-way.ts';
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
import { isUntouched, keepPlace } from './keep-place.ts';
import { LiveBar } from './LiveBar.tsx';
import { addressOfNewest, latestOf, nextToFollow, seemsToGrow } from './newest.ts';
import { runsUnderWay } from './under-way.ts';

const FOLLOW = { follow: 'on' };

interface Props extends RootProps {
  revision: string;
  /** The plain page's "How to read this". */
  guide: Element;
}

export function LivePage(props: Props): JSX.Element {
  const { address, navigate, guide } = props;
  const [live, growing] = useLive(props);
  const { store, link } = live;
  const { report } = store;
  const { runs, instructions } = report;
  const isGone = link === 'gone';
  const underWay = useMemo(() => (isGone ? new Set<Run>() : runsUnderWay(report)), [report, isGone]);
  const stacks = useMemo(
    () => (instructions && runs.length === 0 ? stacksOf(instructions, []) : []),
    [instructions, runs.length],
  );
  const title = `${isGone ? 'Server gone · ' : ''}${titleOf(report, underWay, growing)}`;
  useLayoutEffect(() => void (document.title = title), [title]);

  // The followed step is not written to the address, so following leaves the history alone.
  const isFollowing = address.follow !== undefined;
  const followed = useMemo(
    () => isFollowing && addressOfNewest(growing ?? latestOf(runs)),
    [store, isFollowing],
  );
  const navigateByHand: Navigate = (change, series) =>
    navigate('run' in change ? { ...followed, follow: undefined, ...change } : change, series);
  const toggleFollow = (): void =>
    navigate(
      followed
        ? { ...followed, follow: undefined }
        : { ...FOLLOW, tab: undefined, run: undefined, step: undefined, at: undefined },
    );

  return (
    <UnderWay.Provider value={underWay}>
      <Growing.Provider value={growing}>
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
          {(report.sources.length > 0 || runs.length > 0 || !instructions) && (
            <Completeness report={report} />
          )}
          <div class="columns">
            <ServedSharing report={report} />
            <div ref={(element) => void (element && !element.firstChild && element.append(guide))} />
          </div>
        </main>
      </Growing.Provider>
    </UnderWay.Provider>
  );
}

function useLive({ store, revision, address, navigate }: Props): [Live, growing?: Run] {
  const [live, setLive] = useState<Live>({
    store,
    link: 'connecting',
    status: { isStale: false, notes: [] },
  });
  const [growingId, setGrowingId] = useState(() => seemsToGrow(store.report)?.id);
  const shown = useRef({ live, address, growingId });
  shown.current = { live, address, growingId };
  useLayoutEffect(() => {
    if (growingId !== undefined && isUntouched(address)) navigate(FOLLOW, IN_PLACE);
    new Connection(live, revision, (next) => {
      const { live: before, address, growingId } = shown.current;
      if (next.store !== before.store) {
        const grown = nextToFollow(before.store, next.store, growingId);
        if (grown) setGrowingId(grown.id);
        navigate(
          grown && isUntouched(address) ? FOLLOW : keepPlace(address, before.store, next.store),
          IN_PLACE,
        );
      }
      setLive(next);
    }).start();
  }, []);
  return [live, live.store.runById(growingId)];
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
