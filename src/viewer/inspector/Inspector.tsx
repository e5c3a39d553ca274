import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { ChangeCallout } from '../../components/comparison/ChangeCallout.tsx';
import { Decisions } from '../../components/Decisions.tsx';
import { EvidenceList } from '../../components/EvidenceList.tsx';
import { FactList } from '../../components/FactList.tsx';
import { RunStatus } from '../../components/RunStatus.tsx';
import { StepEvidence, StepLine } from '../../components/StepDetail.tsx';
import { TestCallout } from '../../components/TestCallout.tsx';
import { BlindSpots } from '../../components/verdict/Remarks.tsx';
import { RunHeadline } from '../../components/verdict/RunHeadline.tsx';
import { leadingRun } from '../../report/outcome.ts';
import { findingsOf } from '../../report/shown-outcome.ts';
import { Growing, UnderWay } from '../../components/under-way.ts';
import type { Run } from '../../model/report.ts';
import { describeSize, headingOfDiagnosis, runFacts, shortName } from '../../output/wording/report.ts';
import { PHASE_WORDS } from '../frames.ts';
import type { ReportStore } from '../report-store.ts';
import type { Selection } from '../selection.ts';
import { IconButton } from '../shared/IconButton.tsx';
import { StepExtras } from './step-extras.ts';

const ANCESTORS_NAMED = 3;

interface Props {
  store: ReportStore;
  selection: Selection;
  /** How far the replay has got with the step. */
  phase: Selection['phase'];
  /** The reader asked for it, so in a narrow window it lies over the steps. */
  isSheet: boolean;
  onClose: () => void;
}

export function Inspector({ store, selection, phase, isSheet, onClose }: Props): JSX.Element {
  const { model, step: index } = selection;
  const { run, tree, steps } = model;
  const step = steps[index];
  const extrasOf = useContext(StepExtras);
  const ancestors = tree.pathTo(index).slice(0, -1);
  const ending = useContext(UnderWay).has(run) ? 'Where it is now' : headingOfDiagnosis(run);
  const heading = findingsOf(run, 'problem').length > 0 ? 'The problem' : ending;
  const worst = useMemo(() => leadingRun(store.report.runs), [store]);
  const leading = useContext(Growing) ?? worst;
  const isDiagnosed = step !== undefined && index === model.diagnosed;

  return (
    <section class={isSheet ? 'card pane inspector is-sheet' : 'card pane inspector'} aria-label="Inspector">
      <div class="pane-head">
        <h2>{isDiagnosed ? heading : step ? 'Step' : 'Run'}</h2>
        {step && <button onClick={() => selection.selectStep(-1)}>Run details</button>}
        {!isDiagnosed && model.diagnosed >= 0 && (
          <button onClick={() => selection.selectStep(model.diagnosed)}>{heading}</button>
        )}
        <IconButton icon="close" label="Close inspector" onClick={onClose} />
      </div>
      <div class="inspector-body" tabIndex={0} key={`${run.id} ${step?.id}`}>
        {ancestors.length > 0 && (
          <p class="breadcrumbs">
            {ancestors.length > ANCESTORS_NAMED && '… › '}
            {ancestors.slice(-ANCESTORS_NAMED).map((ancestor) => (
              <>
                <button class="inline-link" onClick={() => selection.selectStep(ancestor)}>
                  {shortName(steps[ancestor]!)}
                </button>{' '}
                ›{' '}
              </>
            ))}
          </p>
        )}
        {step ? (
          <>
            <h3 class="step-line">
              {phase !== 'ended' && (
                <span class={`status is-${phase}`}>{PHASE_WORDS[phase]} here. Later:</span>
              )}{' '}
              <StepLine step={step} />
            </h3>
            {isDiagnosed && run.id !== leading?.id && <RunHeadline run={run} />}
            <StepEvidence step={step} />
            {extrasOf(run, index)}
          </>
        ) : (
          <RunDetails run={run} isLeading={run.id === leading?.id} />
        )}
      </div>
    </section>
  );
}

function RunDetails({ run, isLeading }: { run: Run; isLeading: boolean }): JSX.Element {
  return (
    <>
      <h3 class="step-line">
        <RunStatus of={run} /> <span class="step-name">{run.title}</span>{' '}
        <span class="step-summary">{describeSize(run)}</span>
      </h3>
      <RunHeadline run={run} />
      <TestCallout run={run} />
      <ChangeCallout run={run} />
      <div class="evidence">
        <FactList facts={runFacts(run).slice(1)} />
      </div>
      {!isLeading && <BlindSpots run={run} />}
      <Decisions of={run.decisions} />
      <EvidenceList evidence={run.evidence} />
    </>
  );
}
