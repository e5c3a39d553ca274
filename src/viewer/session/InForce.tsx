import type { ComponentChildren, JSX } from 'preact';
import { Text } from '../../components/Text.tsx';
import { ROOT_AGENT, type History } from '../../instructions/session/history.ts';
import { inForceAt, type Held } from '../../instructions/session/in-force.ts';
import {
  caveatsOf,
  describeArrival,
  describeBasis,
  describeDisagreement,
  NOT_REACHED,
  SEEMS_ELSEWHERE,
  UNNAMED_TEXT,
} from '../../instructions/session/wording.ts';
import { shortName } from '../../output/wording/report.ts';
import type { Navigate } from '../address.ts';
import { Paged } from '../shared/Paged.tsx';
import { BreachesAtStep } from './Breaches.tsx';
import { showSource } from './sessions.ts';

const FILES_PER_PAGE = 30;

interface Props {
  history: History;
  step: number;
  navigate: Navigate;
}

export function InForce(props: Props): JSX.Element {
  const { history, step } = props;
  const { steps, session } = history.run;
  const { agent, loaded, opened, pending } = inForceAt(history, step);
  const held = [...loaded, ...opened];
  // A changed file is marked on its own row.
  const disagreements = session.disagreements.filter(({ kind, path }) =>
    kind === 'not loaded'
      ? agent === ROOT_AGENT
      : kind === 'not predicted' && loaded.some((each) => each.path === path),
  );
  return (
    <section class="evidence in-force" aria-labelledby="in-force">
      <h4 class="evidence-title" id="in-force">
        Instructions in force here
      </h4>
      <BreachesAtStep {...props} />
      {session.seemsElsewhere && <p class="in-force-disagreement">{SEEMS_ELSEWHERE}</p>}
      <p class="in-force-basis">
        {agent !== ROOT_AGENT && (
          <>
            In the subagent of{' '}
            <StepLink {...props} to={agent}>
              {shortName(steps[agent]!)}
            </StepLink>
            .{' '}
          </>
        )}
        {describeBasis(history)} {held.length === 0 && 'No instruction file had been loaded.'}
      </p>
      <Paged class="in-force-files" items={held} pageSize={FILES_PER_PAGE}>
        {(file) => <HeldFile {...props} file={file} />}
      </Paged>
      <Paged class="in-force-files pending" items={pending} pageSize={FILES_PER_PAGE}>
        {({ path, arrivesAt }) => (
          <li>
            <FileLink {...props} path={path} /> <span class="tag is-flagged">{NOT_REACHED}</span>{' '}
            {arrivesAt !== undefined && arrivesAt !== step && (
              <StepLink {...props} to={arrivesAt}>
                arrives later
              </StepLink>
            )}
          </li>
        )}
      </Paged>
      {disagreements.map((each) => (
        <p class="in-force-disagreement">
          <Text of={describeDisagreement(each)} />
        </p>
      ))}
    </section>
  );
}

function HeldFile({ file, ...props }: Props & { file: Held }): JSX.Element {
  const { path, step, compactedAt, status } = file;
  return (
    <li>
      <FileLink {...props} path={path} />{' '}
      {step === undefined ? (
        <small>{describeArrival(file)}</small>
      ) : (
        <StepLink {...props} to={step}>
          {describeArrival(file)}
        </StepLink>
      )}{' '}
      {caveatsOf(file).map((caveat) => (
        <>
          <span class={status === 'same' ? 'tag' : 'tag is-flagged'}>{caveat}</span>{' '}
        </>
      ))}
      {compactedAt !== undefined && (
        <StepLink {...props} to={compactedAt}>
          <span class="tag is-unfinished">compacted since</span>
        </StepLink>
      )}
    </li>
  );
}

function FileLink({ history, navigate, path }: Props & { path: string | undefined }): JSX.Element {
  const file = path === undefined ? undefined : history.forecast.fileAt(path);
  if (!file)
    return (
      <span class={path ? 'path' : undefined}>
        <Text of={path ?? UNNAMED_TEXT} />
      </span>
    );
  const line = file.spans.find(({ kind }) => kind !== 'front matter' && kind !== 'comment')?.lineStart;
  return (
    <button class="inline-link path" onClick={() => showSource(navigate, history.run.id, file.path, line)}>
      <Text of={file.path} />
    </button>
  );
}

function StepLink({
  history: { run },
  navigate,
  to,
  children,
}: Props & { to: number; children: ComponentChildren }): JSX.Element {
  return (
    <button
      class="inline-link step-link"
      onClick={() => navigate({ run: run.id, step: run.steps[to]!.id, at: undefined })}
    >
      {children}
    </button>
  );
}
