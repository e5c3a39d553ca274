import type { JSX } from 'preact';
import { describeSize } from '../../output/wording/report.ts';
import type { Selection } from '../selection.ts';

/** "40 calls, 15 failed", where the failures lead to a list of them. */
export function RunSize({ selection }: { selection: Selection }): JSX.Element {
  const [before, failed, after] = describeSize(selection.model.run).split(/([\d,]+ failed)/);
  return (
    <>
      {before}
      {failed && (
        <button class="inline-link failed-count" onClick={() => selection.keepToFailures(true)}>
          {failed}
        </button>
      )}
      {after}
    </>
  );
}
