import type { JSX } from 'preact';
import { formatCount } from '../../../common/units.ts';
import { StoryLine } from '../../../components/story/StoryLine.tsx';
import { lineOfMoment } from '../../../output/wording/story.ts';
import type { Moment } from '../../../report/story/moments.ts';
import type { Selection } from '../../selection.ts';
import { storyOf } from '../../story-model.ts';

/** A line of the story in another view, with its position in the replay. */
export function MomentButton({ moment, selection }: { moment: Moment; selection: Selection }): JSX.Element {
  return (
    <button
      class={`passage-line does-${moment.activity}`}
      aria-current={moment.index === selection.step || undefined}
      onClick={() => selection.selectStep(moment.index)}
    >
      <StoryLine {...lineOfMoment(moment)} />{' '}
      <small>at {formatCount(storyOf(selection.model).momentOf[moment.index]! + 1)}</small>
    </button>
  );
}
