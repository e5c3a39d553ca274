import type { JSX } from 'preact';
import { plural } from '../../../common/units.ts';
import type { Step } from '../../../model/report.ts';
import type { Story } from '../../../report/story/index.ts';
import type { Selection } from '../../selection.ts';
import { storyOf } from '../../story-model.ts';
import type { Row } from './story-folds.ts';

/** A line for each moment that tells one of these steps. */
export function rowsOfHits(story: Story, { model }: Selection, hits: readonly number[]): Row[] {
  const told = hits.filter((index) => tells(story, model.steps[index]!, index));
  return [...new Set(told.map((index) => story.momentOf[index]!))]
    .sort((a, b) => a - b)
    .map((from) => ({ passage: { kind: 'single', from, to: from + 1 }, depth: 0 }));
}

/** Takes the place of the ending, and admits the hits that have no line. */
export function UntoldHits({
  selection,
  hits,
}: {
  selection: Selection;
  hits: readonly number[];
}): JSX.Element | null {
  const { model } = selection;
  if (hits.length === 0) return <p class="empty">No step of this run matches.</p>;
  const { length } = hits.filter((index) => !tells(storyOf(model), model.steps[index]!, index));
  return length > 0 ? <p class="empty">The tree has {plural(length, 'more matching step')}.</p> : null;
}

function tells({ moments, momentOf }: Story, step: Step, index: number): boolean {
  const moment = moments[momentOf[index]!];
  return moment?.step === step || !!moment?.leads?.includes(step);
}
