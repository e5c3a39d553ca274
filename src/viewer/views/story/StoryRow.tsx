import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { append } from '../../../common/collections.ts';
import { capitalised, formatDuration } from '../../../common/units.ts';
import { Sentence } from '../../../components/Sentence.tsx';
import { StoryLine } from '../../../components/story/StoryLine.tsx';
import { LEVEL_LOOKS } from '../../../components/story/Strip.tsx';
import { Text } from '../../../components/Text.tsx';
import { describeTurnTokens, firstLine } from '../../../output/wording/report.ts';
import { lineOf } from '../../../output/wording/story.ts';
import { nameOfFinding } from '../../../report/finding-names.ts';
import { isWorthNoting, type PlacedFinding } from '../../../report/story/index.ts';
import { gapsOf, type Gap } from '../../rows/gaps.ts';
import { lazyModel, type RunModel } from '../../run-model.ts';
import { storyOf } from '../../story-model.ts';
import { faceOf, shows, type Row } from './story-folds.ts';
import { commandOf, Exchange, foldedOf, Shown, Speech } from './Transcript.tsx';

/** A call that took less is not worth a number. */
const NOTABLE_MS = 2000;
const MOST_LEADS = 40;

interface Props {
  model: RunModel;
  row: Row;
  isCurrent: boolean;
  /** The replay has not got this far. */
  isToCome: boolean;
  /** The chosen finding, if this row is among its evidence. */
  litBy?: PlacedFinding;
  onOpen: () => void;
  onFinding: (finding: PlacedFinding) => void;
}

export function StoryRow({ model, row, isCurrent, isToCome, litBy, onOpen, onFinding }: Props): JSX.Element {
  const story = storyOf(model);
  const { passage, depth, isOpen } = row;
  const first = story.moments[passage.from]!;
  const face = story.moments[faceOf(story, passage)]!;
  const isOne = passage.kind === 'single' || passage.kind === 'nest';
  const isAlike = isOne || passage.period === 1;
  const line = lineOf(story.moments, passage);
  const isOneCommand =
    isAlike &&
    (isOne || (first.step.repeats ?? first.step.id) === story.moments[passage.to - 1]!.step.repeats);
  const command = isOneCommand && first.activity !== 'edit' ? commandOf(face.step) : undefined;
  const standsForFace = isOne || (isAlike && !isOpen);
  const folded = standsForFace ? foldedOf(face) : [];
  const [unfolded, setUnfolded] = useState(-1);
  const message = isOne || !isOpen ? line.message : undefined;
  // Only the error that matters most gets lines of its own.
  const isTelling =
    passage.rounds ||
    shows(row, story.diagnosed) ||
    shows(row, story.moments.length - 1) ||
    story.findings.some(({ evidence }) => shows(row, evidence[0]!));
  const findings = story.findings.filter((each) => shows(row, each.moment) && isWorthNoting(story, each));
  const gaps = [...gapsByMomentOf(model)].flatMap(([moment, each]) => (shows(row, moment) ? each : []));
  const { duration = 0, status } = first.step;
  const took = isOne && status !== 'unfinished' && duration >= NOTABLE_MS && formatDuration(duration);
  const aside = [isOne && describeTurnTokens(first.step), took].filter(Boolean).join(' · ');
  const classes = [
    `passage does-${passage.rounds && !isAlike ? 'loop' : first.activity}`,
    depth > 0 && 'is-nested',
    isToCome && 'is-to-come',
    litBy && `is-lit is-${LEVEL_LOOKS[litBy.level]}`,
  ];

  return (
    <li class={classes.filter(Boolean).join(' ')} style={depth > 0 ? { '--depth': depth } : undefined}>
      {(isOne || !isOpen) && first.leads?.slice(-MOST_LEADS).map((step) => <Speech step={step} isAside />)}
      <div class="passage-body">
        {gaps.map(({ description }) => (
          <p class="passage-gap is-unfinished">
            <span class="status">Gap</span> {description}
          </p>
        ))}
        <div class="passage-head">
          <a
            class="passage-line"
            href={`#${new URLSearchParams({ run: model.run.id, step: face.step.id })}`}
            draggable={false}
            tabIndex={isCurrent ? 0 : -1}
            aria-current={isCurrent || undefined}
            aria-expanded={isOpen}
            onClick={(event) => {
              event.preventDefault();
              onOpen();
            }}
          >
            <StoryLine
              {...line}
              {...(command && { verb: line.verb.replace(/^(?!Tried).*/, 'Ran'), object: command })}
            />{' '}
            {message && !isTelling && (
              <span class="passage-gist">
                <Text of={firstLine(message)} />
              </span>
            )}{' '}
            {aside && <small>{aside}</small>}
          </a>
          {folded.map(({ title }, position) => (
            <button
              class="unfold"
              aria-expanded={position === unfolded}
              onClick={() => setUnfolded(position === unfolded ? -1 : position)}
            >
              {title}
            </button>
          ))}
        </div>
        {message && isTelling && (
          <p class={`passage-message is-${line.status?.look ?? 'failed'}`}>
            <Text of={message} />
          </p>
        )}
        {folded[unfolded] && (
          <div class="exchange">
            <Shown key={unfolded} of={folded[unfolded]} />
          </div>
        )}
        {standsForFace && <Exchange moments={[face]} />}
        {passage.kind === 'group' && first.activity === 'edit' && !isOpen && (
          <Exchange moments={story.moments.slice(passage.from, passage.to)} />
        )}
      </div>
      {findings.length > 0 && (
        <div class="margin">
          {findings.map((finding) => (
            <button
              class={`margin-note is-${LEVEL_LOOKS[finding.level]}`}
              aria-pressed={finding === litBy}
              title={finding.observation.finding}
              onClick={() => onFinding(finding)}
            >
              {finding.level === 'note' ? (
                <Sentence of={finding.observation.finding} />
              ) : (
                <b class="status">{capitalised(nameOfFinding(finding.observation.code))}</b>
              )}
            </button>
          ))}
        </div>
      )}
    </li>
  );
}

const gapsByMomentOf = lazyModel((model) => {
  const { moments, momentOf } = storyOf(model);
  const placed = new Map<number, Gap[]>();
  for (const [step, gaps] of gapsOf(model))
    for (const gap of gaps) append(placed, momentOf[step] ?? moments.length - 1, gap);
  return placed;
});
