import type { JSX } from 'preact';
import type { Comparison, Trend as Status } from '../../model/comparison.ts';
import type { Look } from '../../model/wording.ts';

export const TRENDS: Record<Status, { words: string; look: Look }> = {
  'new-failure': { words: 'New failure', look: 'failed' },
  'still-failing': { words: 'Still failing', look: 'flagged' },
  fixed: { words: 'Fixed', look: 'ok' },
  'still-ok': { words: 'Still OK', look: 'ok' },
  unpaired: { words: 'No counterpart in the baseline', look: 'unknown' },
};

export function Trend({ of }: { of: Pick<Comparison, 'status'> | undefined }): JSX.Element | null {
  return of ? <span class={`tag is-${TRENDS[of.status].look}`}>{TRENDS[of.status].words}</span> : null;
}
