import type { JSX } from 'preact';
import { formatCount } from '../../../common/units.ts';
import { StoryLine } from '../../../components/story/StoryLine.tsx';
import { lineOfMoment, type Line } from '../../../output/wording/story.ts';
import type { Moment } from '../../../report/story/moments.ts';
import type { Selection } from '../../selection.ts';
import { storyOf } from '../../story-model.ts';

interface Props {
  moment: Moment;
  selection: Selection;
  /** What to say in place of parts of its line. */
  instead?: Partial<Line>;
}

/** A line of the story in another view, with its position in the replay. */
export function MomentButton({ moment, selection, instead }: Props): JSX.Element {
  const { moments, momentOf } = storyOf(selection.model);
  return (
    <button
      class={`passage-line does-${moment.activity}`}
      aria-current={moment.index === selection.step || undefined}
      onClick={() => selection.selectStep(moment.index)}
    >
      <StoryLine {...lineOfMoment(moment)} {...instead} />{' '}
      <small>
        {formatCount(momentOf[moment.index]! + 1)} of {formatCount(moments.length)}
      </small>
    </button>
  );
}
