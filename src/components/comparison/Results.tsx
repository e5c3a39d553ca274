import type { JSX } from 'preact';
import type { Comparison } from '../../model/comparison.ts';
import { labelOfFinding } from '../../output/wording/comparison.ts';
import { Sentence } from '../Sentence.tsx';

/** The findings that only one of two runs has. */
export function ChangedFindings({ of: { findings = [] } }: { of: Comparison }): JSX.Element {
  return (
    <>
      {findings.map((each) => (
        <p
          class={`remark is-${each.side === 'good' ? 'ok' : each.level === 'problem' ? 'problem' : 'flagged'}`}
        >
          <b class="status">{labelOfFinding(each)}:</b> <Sentence of={each.finding} />
        </p>
      ))}
    </>
  );
}
