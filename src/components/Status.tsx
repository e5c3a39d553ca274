import type { JSX } from 'preact';
import type { Outcome, StepStatus } from '../model/report.ts';
import { STATUS_WORDS } from '../model/wording.ts';

/** A word, to which the style sheet adds an icon and a colour. */
export function Status({ of }: { of: Outcome | StepStatus }): JSX.Element {
  return <span class={`status is-${of}`}>{STATUS_WORDS[of]}</span>;
}
