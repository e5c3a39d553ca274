import { tellStory, type Story } from '../report/story/index.ts';
import { hasStory } from '../report/story/moments.ts';
import { lazyModel } from './run-model.ts';

/** Whether the run is an agent's, which is told as a story. */
export const isTold = lazyModel(({ run }) => hasStory(run));

export const storyOf = lazyModel(({ run, tree }): Story => tellStory(run, tree));
