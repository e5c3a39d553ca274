import type { JSX } from 'preact';
import { describeDiagnostics, describeEmbedding, describePlace } from '../../model/instruction-wording.ts';
import { leadingRun } from '../../model/outcome.ts';
import type { ReportData, Run } from '../../model/report.ts';
import { headlineOf, STATUS_WORDS } from '../../model/wording.ts';
import type { Stack } from '../../output/instructions/stacks.ts';
import { CompletenessLink, Notices } from './notices.tsx';
import { RunVerdict } from './RunVerdict.tsx';

interface Props {
  report: ReportData;
  stacks: readonly Stack[];
  isServed: boolean;
  /** The server waits for an input, so sound instruction files are not yet a success. */
  isWaiting?: boolean;
}

/** The top of a report. A served page draws it again after each change. */
export function Verdict(props: Props): JSX.Element {
  const { report } = props;
  const run = leadingRun(report.runs);
  if (run) return <RunVerdict report={report} run={run} />;
  return report.instructions ? <InstructionsVerdict {...props} /> : <NoRunsVerdict {...props} />;
}

export function titleOf({ runs, instructions }: ReportData, underWay?: ReadonlySet<Run>): string {
  const run = leadingRun(runs);
  if (!run) return instructions ? 'Agent instructions' : 'No runs · Trace report';
  return `${underWay?.has(run) ? 'Under way' : STATUS_WORDS[run.outcome]}: ${run.title} · Trace report`;
}

function InstructionsVerdict({ report, stacks, isServed, isWaiting }: Props): JSX.Element {
  const instructions = report.instructions!;
  const [worst] = instructions.diagnostics;
  const tone = worst?.severity === 'error' ? 'failed' : worst?.severity === 'warning' ? 'flagged' : 'ok';
  const isPending = isWaiting && tone === 'ok';
  return (
    <header class={`verdict is-${isPending ? 'pending' : tone}`}>
      <p class="verdict-line">
        <strong>
          <span class="status">{isPending ? 'No runs' : describeDiagnostics(instructions.diagnostics)}</span>
        </strong>{' '}
        <span>
          {isServed
            ? 'This page can hold the text of personal instruction files.'
            : describeEmbedding(instructions)}
        </span>
      </p>
      <h1>
        {tone === 'failed' ? `${worst!.path}:` : `${describePlace(instructions.context)}:`}{' '}
        <span>
          {tone === 'failed' ? worst!.message : `${stacks.map((stack) => stack.headline).join('; ')}.`}
        </span>
      </h1>
      <Notices report={report} />
    </header>
  );
}

function NoRunsVerdict({ report, isServed }: Props): JSX.Element {
  return (
    <header class={`verdict is-${isServed ? 'pending' : 'unknown'}`}>
      <p class="verdict-line">
        <strong>
          <span class="status">No runs</span>
        </strong>{' '}
        <CompletenessLink report={report} />
      </p>
      <h1>{isServed ? 'Waiting for the first run or instruction file.' : headlineOf(report)}</h1>
    </header>
  );
}
