import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { ReportData, Run } from '../../model/report.ts';
import { formatCount, plural } from '../../common/units.ts';
import { describeOutcomes, nameOfRun, runFacts } from '../../output/wording/report.ts';
import { otherProblemsOf, verdictOfReport, whileUnderWay } from '../../output/wording/verdict.ts';
import { hasStory } from '../../report/story/moments.ts';
import { ChangeCallout } from '../comparison/ChangeCallout.tsx';
import { DivergenceLinks } from '../comparison/DivergenceLinks.tsx';
import { FactList } from '../FactList.tsx';
import { RunStatus } from '../RunStatus.tsx';
import { Sentence } from '../Sentence.tsx';
import { TestCallout } from '../TestCallout.tsx';
import { Text } from '../Text.tsx';
import { UnderWay } from '../under-way.ts';
import { BaselineNotice, CompletenessLink, Notices } from './notices.tsx';
import { anchorOf, BlindSpots, Remarks, Said, StepLinks } from './Remarks.tsx';

/** Above a story, the viewer leaves these to the run's details. */
const MINOR_FACTS = ['Suite', 'Job', 'Began', 'Commit', 'Trace id'];

interface Props {
  report: ReportData;
  run: Run;
}

export function RunVerdict({ report, run, isOneOfSuite }: Props & { isOneOfSuite?: boolean }): JSX.Element {
  const underWay = useContext(UnderWay);
  const isUnderWay = underWay.has(run);
  const { shownAs, headline, advice, remarks } = isUnderWay
    ? whileUnderWay(run)
    : verdictOfReport(report, run);
  const { text, gist = text, hasCode, shownBy } = headline;
  const counts = [
    underWay.size > 0 && `${formatCount(underWay.size)} under way`,
    describeOutcomes(report.runs.filter((each) => !underWay.has(each))),
  ].filter(Boolean);
  return (
    <header class={`verdict is-${isUnderWay && shownAs !== 'problem' ? 'running' : shownAs}`}>
      <p class="verdict-line">
        <strong>
          <RunStatus of={run} />
        </strong>{' '}
        {report.runs.length > 1 && (
          <span>{`${plural(report.runs.length, 'run')}: ${counts.join(', ')}`}</span>
        )}{' '}
        {isOneOfSuite && <Text of={nameOfRun(run)} />} <CompletenessLink report={report} />
      </p>
      <h1>
        <Said text={gist} hasCode={hasCode} />
        <span>
          <Text of={text.slice(gist.length)} />
        </span>
      </h1>
      {shownBy && (
        <p class="advice">
          Shown by <StepLinks run={run} of={shownBy} />
        </p>
      )}
      {advice && <p class="advice">{advice}</p>}
      <Remarks run={run} of={remarks} />
      <TestCallout run={run} />
      <ChangeCallout run={run} links={<DivergenceLinks run={run} hasTable={!isOneOfSuite} />} />
      <FactList facts={runFacts(run)} layout="strip" minor={hasStory(run) ? MINOR_FACTS : undefined} />
      <BlindSpots run={run} />
      <OtherProblems report={report} run={run} />
      <BaselineNotice report={report} />
      <Notices report={report} />
    </header>
  );
}

function OtherProblems({ report: { runs }, run: leading }: Props): JSX.Element | null {
  const { first, more } = useMemo(() => otherProblemsOf(runs, leading), [runs, leading]);
  if (first.length === 0) return null;
  return (
    <div class="other-problems is-problem">
      <b class="status">Problems in {plural(first.length + more, 'other run')}</b>
      <ul>
        {first.map(({ run, name, problem }) => (
          <li>
            <a href={`#${anchorOf(run)}`}>
              <Text of={name} />
            </a>
            : <Sentence of={problem.finding} />
          </li>
        ))}
      </ul>
    </div>
  );
}
