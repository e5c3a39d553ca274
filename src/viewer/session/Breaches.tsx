import type { JSX } from 'preact';
import { Sentence } from '../../components/Sentence.tsx';
import { formatCount } from '../../common/units.ts';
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

/** From a file to the steps that went against it. */
export function BreachesInFile({ history, navigate, path }: Props & { path: string }): JSX.Element {
  const { run, tree } = history;
  const breaches = run.session.breaches?.filter((each) => each.path === path);
  return (
    <>
      {breaches?.map((breach) => (
        <p class="breach is-flagged">
          The agent went against{' '}
          <button class="inline-link" onClick={() => showSource(navigate, run.id, path, breach.line)}>
            line {breach.line}
          </button>{' '}
          in{' '}
          {breach.stepIds.map((step, index) => (
            <>
              {index > 0 && ', '}
              <button
                class="inline-link step-link"
                onClick={() => navigate({ tab: 'trace', run: run.id, step, at: undefined })}
              >
                {shortName(run.steps[tree.indexOf(step)]!)}
              </button>
            </>
          ))}
          {breach.count > breach.stepIds.length &&
            ` and ${formatCount(breach.count - breach.stepIds.length)} more`}
          . {describeReach(breach)}
        </p>
      ))}
    </>
  );
}
