import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { leadingRun } from '../../report/outcome.ts';
import type { ReportData, Run } from '../../model/report.ts';
import { shownOutcomeOf } from '../../report/shown-outcome.ts';
import { STATUS_WORDS } from '../../output/wording/report.ts';
import { NO_RUN } from '../../output/wording/verdict.ts';
import type { Stack } from '../../output/instructions/stacks.ts';
import { Growing } from '../under-way.ts';
import { InstructionsVerdict } from './InstructionsVerdict.tsx';
import { CompletenessLink } from './notices.tsx';
import { RunVerdict } from './RunVerdict.tsx';

export interface VerdictProps {
  report: ReportData;
  stacks: readonly Stack[];
  isServed: boolean;
  /** The server waits for an input, so sound instruction files are not yet a success. */
  isWaiting?: boolean;
}

/** The top of a report. A served page draws it again after each change. */
export function Verdict(props: VerdictProps): JSX.Element {
  const { report } = props;
  const run = useContext(Growing) ?? leadingRun(report.runs);
  if (run) return <RunVerdict report={report} run={run} />;
  return report.instructions ? <InstructionsVerdict {...props} /> : <NoRunsVerdict {...props} />;
}

export function titleOf(
  { runs, instructions }: ReportData,
  underWay?: ReadonlySet<Run>,
  run = leadingRun(runs),
): string {
  if (!run) return instructions ? 'Agent instructions' : 'No runs · Trace report';
  const shownAs = shownOutcomeOf(run);
  return `${underWay?.has(run) && shownAs !== 'problem' ? 'Under way' : STATUS_WORDS[shownAs]}: ${run.title} · Trace report`;
}

function NoRunsVerdict({ report, isServed }: VerdictProps): JSX.Element {
  return (
    <header class={`verdict is-${isServed ? 'pending' : 'unknown'}`}>
      <p class="verdict-line">
        <strong>
          <span class="status">No runs</span>
        </strong>{' '}
        <CompletenessLink report={report} />
      </p>
      <h1>{isServed ? 'Waiting for the first run or instruction file.' : NO_RUN}</h1>
    </header>
  );
}
