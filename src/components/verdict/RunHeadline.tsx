import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Run } from '../../model/report.ts';
import { verdictOfRun, whileUnderWay } from '../../output/wording/verdict.ts';
import { UnderWay } from '../under-way.ts';
import { Remarks, Said, StepLinks } from './Remarks.tsx';

/** The verdict on a run that need not be the one at the top of the page. */
export function RunHeadline({ run, linked = true }: { run: Run; linked?: boolean }): JSX.Element | null {
  const isUnderWay = useContext(UnderWay).has(run);
  const { shownAs, headline, advice, remarks } = isUnderWay ? whileUnderWay(run) : verdictOfRun(run);
  if (isUnderWay && shownAs !== 'problem') return null;
  return (
    <>
      {!headline.isBare && (
        <p class="run-headline">
          <Said {...headline} /> {advice && <small>{advice}</small>}
          {linked && headline.shownBy && <StepLinks run={run} of={headline.shownBy} />}
        </p>
      )}
      <Remarks run={run} of={remarks} linked={linked} />
    </>
  );
}
