import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { countLeading } from '../../../common/collections.ts';
import { LEVEL_LOOKS, Strip } from '../../../components/story/Strip.tsx';
import { RunHeadline } from '../../../components/verdict/RunHeadline.tsx';
import type { PlacedFinding } from '../../../report/story/index.ts';
import { FlowList } from '../../shared/FlowList.tsx';
import { listKeys, useShortcuts } from '../../shared/shortcuts.ts';
import { useRedraw } from '../../shared/use-redraw.ts';
import { storyOf } from '../../story-model.ts';
import { Transport } from '../replay/Transport.tsx';
import type { ViewProps } from '../view.ts';
import { Ending } from './Ending.tsx';
import { faceOf, keyOf, shows, StoryFolds } from './story-folds.ts';
import { rowsOfHits, UntoldHits } from './hits.tsx';
import { StoryRow } from './StoryRow.tsx';

/** The reader's folds outlive a change of view or run. */
const foldsByRun = new Map<string, StoryFolds>();
const MOST_LIT_ON_STRIP = 140;

export function StoryView({ selection, hits }: ViewProps): JSX.Element {
  const { model, isReplaying, revealCount } = selection;
  const story = storyOf(model);
  const { moments, findings } = story;
  const redraw = useRedraw();
  if (!foldsByRun.has(model.run.id)) foldsByRun.set(model.run.id, new StoryFolds());
  const folds = foldsByRun.get(model.run.id)!;

  const moment = story.momentOf[selection.step] ?? -1;
  const selectedId = model.steps[selection.step]?.id;
  const place = useMemo(() => ({}), [selectedId, revealCount]);
  useMemo(() => isReplaying || folds.reveal(story, moment), [place]);
  const rows = useMemo(
    () => (hits ? rowsOfHits(story, selection, hits) : folds.rowsOf(story)),
    [story, folds.version, hits],
  );
  const stops = useMemo(
    () =>
      rows.flatMap((row) => (row.isOpen && row.passage.kind !== 'nest' ? [] : faceOf(story, row.passage))),
    [rows],
  );

  // An unfolded line and one of its parts select the same step, so the one that was chosen is remembered.
  const chosen = useRef(-1);
  const isStillChosen = rows[chosen.current] && faceOf(story, rows[chosen.current]!.passage) === moment;
  const active = isStillChosen
    ? chosen.current
    : countLeading(rows.length, (position) => rows[position]!.passage.from <= moment) - 1;
  const choose = (position: number, series?: string): void => {
    chosen.current = position;
    selection.selectStep(moments[faceOf(story, rows[position]!.passage)]!.index, series);
  };
  const open = (position: number): void => {
    const { passage, isOpen } = rows[position]!;
    if (isOpen !== undefined) folds.set(story, passage, !isOpen);
    choose(position);
  };
  // Findings can share a step, so the address does not tell which was chosen.
  const chosenFinding = useRef<PlacedFinding>();
  const lit = isReplaying
    ? undefined
    : [chosenFinding.current, ...findings].find(
        (each) => each && (each.moment === moment || each.evidence[0] === moment),
      );
  const showFinding = (finding: PlacedFinding): void => {
    chosenFinding.current = finding;
    selection.selectStep(moments[finding.moment]!.index, 'findings');
  };
  const showNextFinding = (): void => {
    const inOrder = findings.toSorted((a, b) => a.moment - b.moment);
    const next =
      (lit ? inOrder[inOrder.indexOf(lit) + 1] : inOrder.find((each) => each.moment > moment)) ?? inOrder[0];
    if (next) showFinding(next);
  };
  const keys = listKeys(active, rows.length, (position) => choose(position, 'rows'));
  useShortcuts({
    j: keys.ArrowDown!,
    k: keys.ArrowUp!,
    e: () => redraw(folds.setAll(true)),
    c: () => redraw(folds.setAll(false)),
    n: showNextFinding,
  });

  const isEndTold = story.diagnosed === moments.length - 1 && moments.at(-1)!.activity === 'event';
  const litMoments = lit?.evidence.slice(-MOST_LIT_ON_STRIP) ?? [];
  return (
    <>
      {!selection.isInVerdict && (
        <div class="story-verdict">
          <RunHeadline run={model.run} />
        </div>
      )}
      <Transport selection={selection} stops={stops}>
        {(slider) => (
          <Strip story={story}>
            {litMoments.map((each) => (
              <i
                class={`strip-lit is-${LEVEL_LOOKS[lit!.level]}`}
                style={{ '--at': each / moments.length }}
              />
            ))}
            {moment >= 0 && (
              <i
                class={isReplaying ? 'strip-cursor is-replaying' : 'strip-cursor'}
                style={{ '--at': moment / moments.length }}
              />
            )}
            {slider}
          </Strip>
        )}
      </Transport>
      <FlowList
        class="story"
        label="Story"
        length={rows.length}
        {...{ active, keys }}
        revealOn={place}
        after={hits ? <UntoldHits {...{ selection, hits }} /> : <Ending run={model.run} isTold={isEndTold} />}
      >
        {(position) => {
          const row = rows[position]!;
          return (
            <StoryRow
              key={keyOf(story, row.passage)}
              {...{ model, row }}
              isCurrent={position === active && (!hits || row.passage.from === moment)}
              isToCome={isReplaying && row.passage.from > moment}
              litBy={lit?.evidence.some((each) => shows(row, each)) ? lit : undefined}
              onOpen={() => open(position)}
              onFinding={showFinding}
            />
          );
        }}
      </FlowList>
    </>
  );
}
