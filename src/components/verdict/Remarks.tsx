import type { JSX } from 'preact';
import type { Observation, Run } from '../../model/report.ts';
import { groupBy, sum } from '../../common/collections.ts';
import { plural } from '../../common/units.ts';
import { labelOfStep } from '../../output/wording/story.ts';
import { failedChecksOf } from '../../output/wording/trials.ts';
import { describeBlindSpots, type Remark, type Statement } from '../../output/wording/verdict.ts';
import { stepIdsOf, stepsShowing } from '../../report/tree.ts';
import { Sentence } from '../Sentence.tsx';
import { Text } from '../Text.tsx';

/** One address for both readers: the viewer selects it, and the plain page has an element with this id. */
export function anchorOf(run: Run, stepId?: string): string {
  return String(new URLSearchParams({ run: run.id, ...(stepId !== undefined && { step: stepId }) }));
}

export function Said({ text, hasCode }: Statement): JSX.Element {
  return hasCode ? <Sentence of={text} /> : <Text of={text} />;
}

export function StepLinks({ run, of }: { run: Run; of: Observation }): JSX.Element {
  const ids = new Set(stepIdsOf(of));
  const alikeOf = groupBy(
    run.steps.filter(({ id }) => ids.has(id)),
    labelOfStep,
  );
  const shown = [...groupBy(stepsShowing(run, of).steps, labelOfStep)].map(([label, first]) => ({
    label,
    id: first.at(-1)!.id,
    count: alikeOf.get(label)!.length,
  }));
  const more = ids.size - sum(shown.map(({ count }) => count));
  return (
    <span class="step-links">
      {shown.map(({ label, id, count }) => (
        <>
          <a href={`#${anchorOf(run, id)}`}>{count > 1 ? `${label} ×${count}` : label}</a>{' '}
        </>
      ))}
      {more > 0 && <small>and {plural(more, 'more step')}</small>}
    </span>
  );
}

/** All that goes below a run's headline. Only some runs have their steps in the plain page, to be `linked`. */
export function Remarks(props: { run: Run; of: readonly Remark[]; linked?: boolean }): JSX.Element {
  const { run, of: remarks, linked = true } = props;
  const checks = failedChecksOf(run.test);
  return (
    <>
      {checks.names.length > 0 && (
        <ul class="failed-checks is-failed" aria-label="Failed checks">
          {checks.names.map((name) => (
            <li>
              <code>
                <Text of={name} />
              </code>
            </li>
          ))}
          {checks.more > 0 && <li class="absent">and {plural(checks.more, 'more check')}</li>}
        </ul>
      )}
      {remarks.map((remark) => (
        <p class={`remark is-${remark.look}`}>
          <b class="status">{remark.label}:</b> <Said {...remark} />{' '}
          {linked && remark.shownBy && <StepLinks run={run} of={remark.shownBy} />}
        </p>
      ))}
    </>
  );
}

export function BlindSpots({ run }: { run: Run }): JSX.Element | null {
  const text = describeBlindSpots(run);
  return text ? <p class="blind-spots">{text}</p> : null;
}
