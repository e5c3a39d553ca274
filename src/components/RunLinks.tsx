import type { ComponentChildren, JSX } from 'preact';
import type { Run } from '../model/report.ts';
import { formatTime, plural } from '../common/units.ts';
import { nameOfRun } from '../output/wording/report.ts';
import type { Statement } from '../output/wording/verdict.ts';
import { shownOutcomeOf, type Judged } from '../report/shown-outcome.ts';
import { Trend } from './comparison/Trend.tsx';
import { Status } from './Status.tsx';
import { Text } from './Text.tsx';
import { Said } from './verdict/Remarks.tsx';

/** Only runs that have no report of their own are ever left out. */
const UNLINKED_SHOWN = 200;

export type Listed = Judged & Pick<Run, 'id' | 'title' | 'start' | 'diagnosis' | 'comparison'>;

interface Props<T> {
  runs: readonly T[];
  /** The name of each run's report beside this page, by run id. */
  files?: ReadonlyMap<string, string>;
  /** Lines below a run's title. */
  remarks?: (run: T) => (Statement | string | undefined)[];
}

/** A line for each run, with a link where it has a report. */
export function RunLinks<T extends Listed>({ runs, files, remarks }: Props<T>): JSX.Element {
  const shown = runs.filter(({ id }, index) => index < UNLINKED_SHOWN || files?.has(id));
  return (
    <ul class="run-links">
      {shown.map((run) => (
        <li>
          <p class="step-line">
            <Status of={shownOutcomeOf(run)} />{' '}
            <Link file={files?.get(run.id)}>
              <Text of={nameOfRun(run)} />
            </Link>{' '}
            {run.comparison?.status !== 'still-ok' && <Trend of={run.comparison} run={run} />}{' '}
            {run.test && !run.test.trace && <span class="tag">No trace</span>}{' '}
            {run.start !== undefined && <span class="step-duration">{formatTime(run.start)}</span>}
          </p>
          {remarks?.(run).map(
            (remark) =>
              remark && (
                <p class="step-summary">
                  <Said {...(typeof remark === 'string' ? { text: remark } : remark)} />
                </p>
              ),
          )}
        </li>
      ))}
      {shown.length < runs.length && (
        <li class="absent">{plural(runs.length - shown.length, 'more run')} not shown here</li>
      )}
    </ul>
  );
}

function Link({ file, children }: { file?: string; children: ComponentChildren }): JSX.Element {
  return file === undefined ? (
    <span class="step-name">{children}</span>
  ) : (
    <a class="step-name" href={encodeURIComponent(file)}>
      {children}
    </a>
  );
}
