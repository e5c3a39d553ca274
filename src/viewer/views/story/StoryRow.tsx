import type { JSX } from 'preact';
import { append } from '../../../common/collections.ts';
import { formatDuration } from '../../../common/units.ts';
import { Sentence } from '../../../components/Sentence.tsx';
import { StoryLine } from '../../../components/story/StoryLine.tsx';
import { LEVEL_LOOKS } from '../../../components/story/Strip.tsx';
import { Text } from '../../../components/Text.tsx';
import { describeTurnTokens } from '../../../output/wording/report.ts';
import { lineOf } from '../../../output/wording/story.ts';
import type { PlacedFinding } from '../../../report/story/index.ts';
import { gapsOf, type Gap } from '../../rows/gaps.ts';
import { lazyModel, type RunModel } from '../../run-model.ts';
import { storyOf } from '../../story-model.ts';
import { faceOf, shows, type Row } from './story-folds.ts';
import { commandOf, Exchange, Speech } from './Transcript.tsx';

/** A call that took less is not worth a number. */
const NOTABLE_MS = 2000;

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
  const command = isAlike && first.activity !== 'edit' ? commandOf(face.step) : undefined;
  const findings = story.findings.filter(({ moment }) => shows(row, moment));
  const gaps = [...gapsByMomentOf(model)].flatMap(([moment, each]) => (shows(row, moment) ? each : []));
  const { duration = 0, status } = first.step;
  const took = isOne && status !== 'unfinished' && duration >= NOTABLE_MS && formatDuration(duration);
  const aside = [isOne && describeTurnTokens(first.step), took].filter(Boolean).join(' · ');
  const classes = [
    `passage does-${passage.period! > 1 ? 'loop' : first.activity}`,
    depth > 0 && 'is-nested',
    isToCome && 'is-to-come',
    litBy && `is-lit is-${LEVEL_LOOKS[litBy.level]}`,
  ];

  return (
    <li class={classes.filter(Boolean).join(' ')} style={depth > 0 ? { '--depth': depth } : undefined}>
      <div class="passage-body">
        {gaps.map(({ description }) => (
          <p class="passage-gap is-unfinished">
            <span class="status">Gap</span> {description}
          </p>
        ))}
        {first.lead && (isOne || !isOpen) && <Speech step={first.lead} isAside />}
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
          {aside && <small>{aside}</small>}
        </a>
        {line.message && (isOne || !isOpen) && (
          <p class={`passage-message is-${line.status?.look ?? 'failed'}`}>
            <Text of={line.message} />
          </p>
        )}
        {(isOne || (isAlike && !isOpen)) && <Exchange moments={[face]} />}
        {passage.kind === 'group' && first.activity === 'edit' && !isOpen && (
          <Exchange moments={story.moments.slice(passage.from, passage.to)} />
        )}
      </div>
      {findings.length > 0 && (
        <div class="margin">
          {findings.map((finding) => (
            <button class={`margin-note is-${LEVEL_LOOKS[finding.level]}`} onClick={() => onFinding(finding)}>
              <Sentence of={finding.observation.finding} />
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
