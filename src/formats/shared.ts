import { remembered } from '../common/remembered.ts';

/** Shared by every empty list, since a large trace has hundreds of thousands of them. Never written to. */
export const NONE: never[] = [];

/** One string for equal text, where each record that is parsed brings a copy of its own. */
export const sharedText = remembered((text: string) => text);
