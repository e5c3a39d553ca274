import type { JSX } from 'preact';
import { STATUS_WORDS, type Look } from '../output/wording/report.ts';

/** A word, to which the style sheet adds an icon and a colour. */
export function Status({ of }: { of: Look }): JSX.Element {
  return <span class={`status is-${of}`}>{STATUS_WORDS[of]}</span>;
}
