import type { JSX } from 'preact';
import type { Step } from '../model/report.ts';
import { evidenceOf } from '../report/tree.ts';
import { formatTime } from '../common/units.ts';
import {
  describeDuration,
  describeLocation,
  describeUsage,
  lookOf,
  shortName,
} from '../output/wording/report.ts';
import { EvidenceList } from './EvidenceList.tsx';
import { Status } from './Status.tsx';
import { Text } from './Text.tsx';

/** A step on one line. The spaces keep its parts apart when styles are blocked. */
export function StepLine({ step }: { step: Step }): JSX.Element {
  const duration = describeDuration(step);
  return (
    <>
      <Status of={lookOf(step)} />{' '}
      <span class="step-name">
        <Text of={shortName(step)} />
      </span>{' '}
      {step.warning && <span class="tag is-flagged">{step.warning}</span>}{' '}
      {step.summary && (
        <span class="step-summary">
          <Text of={step.summary} />
        </span>
      )}{' '}
      {duration && <span class="step-duration">{duration}</span>}
    </>
  );
}

export function StepEvidence({ step }: { step: Step }): JSX.Element {
  const origin = [
    step.kind,
    step.start !== undefined && formatTime(step.start),
    step.usage && `tokens: ${describeUsage(step.usage)}`,
    step.source && describeLocation(step.source),
  ];
  return (
    <div class={`step-evidence is-${lookOf(step)}`}>
      {shortName(step) !== step.name && (
        <EvidenceList
          evidence={[{ type: 'facts', title: 'Step', facts: [{ label: 'Full name', value: step.name }] }]}
        />
      )}
      <EvidenceList evidence={evidenceOf(step)} />
      <p class="step-origin">{origin.filter(Boolean).join(' · ')}</p>
    </div>
  );
}
