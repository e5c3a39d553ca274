import type { JSX } from 'preact';
import { Sentence } from '../../components/Sentence.tsx';
import { plural } from '../../common/units.ts';
import type { History } from '../../instructions/session/history.ts';
import { describeDeed, describeReach } from '../../output/wording/breaches.ts';
import { shortName } from '../../output/wording/report.ts';
import type { Navigate } from '../address.ts';
import { showSource } from './sessions.ts';

interface Props {
  history: History;
  navigate: Navigate;
}

/** From a step to the lines that forbid it. */
export function BreachesAtStep({ history: { run }, navigate, step }: Props & { step: number }): JSX.Element {
  const breaches = run.session.breaches?.filter(({ stepIds }) => stepIds.includes(run.steps[step]!.id));
  return (
    <>
      {breaches?.map((breach) => (
        <p class="breach is-flagged">
          <Sentence of={`This step ${describeDeed(breach)}`} />{' '}
          <button
            class="inline-link path"
            onClick={() => showSource(navigate, run.id, breach.path, breach.line)}
          >
            {breach.path}:{breach.line}
          </button>{' '}
          forbids. {describeReach(breach)}
        </p>
      ))}
    </>
  );
}

/** From the lines of a file to the steps that went against them. */
export function BreachesInFile({ history, navigate, path }: Props & { path: string }): JSX.Element | null {
  const { run, tree } = history;
  const breaches = run.session.breaches?.filter((each) => each.path === path);
  if (!breaches?.length) return null;
  return (
    <div class="breaches">
      {breaches
        .toSorted((a, b) => a.line - b.line)
        .map((breach) => (
          <p class="breach is-flagged">
            <button class="inline-link" onClick={() => showSource(navigate, run.id, path, breach.line)}>
              Line {breach.line}
            </button>{' '}
            forbids what the agent did in {plural(breach.count, 'step')}. {describeReach(breach)}
            {breach.stepIds.map((step, index) => (
              <>
                {' '}
                <button
                  class="inline-link step-link"
                  onClick={() => navigate({ tab: undefined, run: run.id, step, at: undefined })}
                >
                  {index === 0 ? `Show ${shortName(run.steps[tree.indexOf(step)]!)}` : `#${index + 1}`}
                </button>
              </>
            ))}
          </p>
        ))}
    </div>
  );
}
