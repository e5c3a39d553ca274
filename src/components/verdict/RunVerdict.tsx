import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { ReportData, Run } from '../../model/report.ts';
import { formatCount, plural } from '../../common/units.ts';
import { describeOutcomes, headlineOf, runFacts } from '../../output/wording/report.ts';
import { ChangeCallout } from '../comparison/ChangeCallout.tsx';
import { DivergenceLinks } from '../comparison/DivergenceLinks.tsx';
import { FactList } from '../FactList.tsx';
import { RunStatus } from '../RunStatus.tsx';
import { TestCallout } from '../TestCallout.tsx';
import { Text } from '../Text.tsx';
import { UnderWay } from '../under-way.ts';
import { BaselineNotice, CompletenessLink, Notices } from './notices.tsx';

const UNDER_WAY_ADVICE =
  'That it is under way is inferred: the trace of a run that was killed looks the same.';

export function RunVerdict({ report, run }: { report: ReportData; run: Run }): JSX.Element {
  const underWay = useContext(UnderWay);
  const isUnderWay = underWay.has(run);
  const headline = isUnderWay ? `${run.title} has no recorded end yet.` : headlineOf(report);
  const finding = isUnderWay ? headline : (run.diagnosis?.finding ?? headline);
  const advice = isUnderWay ? UNDER_WAY_ADVICE : run.diagnosis?.advice;
  const counts = [
    underWay.size > 0 && `${formatCount(underWay.size)} under way`,
    describeOutcomes(report.runs.filter((each) => !underWay.has(each))),
  ].filter(Boolean);
  return (
    <header class={`verdict is-${isUnderWay ? 'running' : report.outcome}`}>
      <p class="verdict-line">
        <strong>
          <RunStatus of={run} />
        </strong>{' '}
        {report.runs.length > 1 && (
          <span>{`${plural(report.runs.length, 'run')}: ${counts.join(', ')}`}</span>
        )}{' '}
        <CompletenessLink report={report} />
      </p>
      <h1>
        <Text of={finding} />
        <span>
          <Text of={headline.slice(finding.length)} />
        </span>
      </h1>
      {advice && <p class="advice">{advice}</p>}
      <TestCallout run={run} />
      <ChangeCallout run={run} links={<DivergenceLinks run={run} />} />
      <FactList facts={runFacts(run)} layout="strip" />
      <BaselineNotice report={report} />
      <Notices report={report} />
    </header>
  );
}
