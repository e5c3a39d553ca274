import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { ChangedFindings } from '../../components/comparison/Results.tsx';
import { Sides } from '../../components/comparison/Sides.tsx';
import { Link } from '../../components/suite/links.tsx';
import { lookOfAttempt, nameOfResult, Result } from '../../components/suite/TaskGrid.tsx';
import { Text } from '../../components/Text.tsx';
import { Said } from '../../components/verdict/Remarks.tsx';
import type { Run } from '../../model/report.ts';
import type { SuitePage } from '../../model/suite.ts';
import { gistOfRun, MEASURE_WORDS } from '../../output/wording/suite.ts';
import { compareRuns } from '../../suite/compare/compare-runs.ts';
import type { Attempt } from '../../suite/summary/attempts.ts';
import { MEASURES, measuresIn } from '../../suite/summary/figures.ts';
import type { Grid, Row } from '../../suite/summary/grid.ts';
import { tellingPair } from '../../suite/summary/index.ts';
import { Dialog } from '../shared/Dialog.tsx';
import type { RootProps } from '../start.tsx';

const COMPARED_ROWS = 300;
const SIDES = ['left', 'right'] as const;

interface Props extends Omit<RootProps, 'store'> {
  suite: Grid;
  row: Row;
  page: SuitePage;
}

/** Every run of one task, and two of them side by side. */
export function TaskSheet({ suite, row, page, address, navigate }: Props): JSX.Element {
  const measures = measuresIn(row);
  const suggested = tellingPair(row);
  const chosen = SIDES.map(
    (side, index) => row.attempts.find(({ run }) => run && run.id === address[side]) ?? suggested?.[index],
  );
  const nameOf = (attempt: Attempt): string => {
    const { attempts } = row.cells.find(({ variant }) => variant === attempt.variant)!;
    return attempts.length > 1
      ? `${attempt.variant}, attempt ${attempts.indexOf(attempt) + 1}`
      : attempt.variant;
  };
  const [left, right] = chosen;
  const isAbridged = chosen.some(
    (each) => each?.run && page.abridged && !page.abridged.whole.includes(each.run.id),
  );
  return (
    <Dialog title={row.name} onClose={() => navigate({ task: undefined, left: undefined, right: undefined })}>
      <div class="task-sheet">
        <div class="scrolls" tabIndex={0} role="group" aria-label="Runs of the task">
          <table class="task-grid">
            <thead>
              <tr>
                {suggested &&
                  SIDES.map((side) => (
                    <th scope="col" class="pick">
                      {side === 'left' ? 'Baseline' : 'Compare'}
                    </th>
                  ))}
                <th scope="col">Run</th>
                <th scope="col">What happened</th>
                {measures.map((measure) => (
                  <th scope="col" class="figure">
                    {MEASURE_WORDS[measure].label}
                  </th>
                ))}
              </tr>
            </thead>
            {row.cells.map((cell) => (
              <tbody>
                <tr class="of-variant">
                  <th scope="rowgroup" colSpan={(suggested ? 4 : 2) + measures.length}>
                    <b>
                      <Text of={cell.variant} />
                    </b>{' '}
                    <Result grid={suite} cell={cell} />
                  </th>
                </tr>
                {cell.attempts.map((attempt, number) => {
                  const { run } = attempt;
                  const gist = run ? gistOfRun(run) : { text: 'It left no trace.' };
                  return (
                    <tr>
                      {suggested &&
                        SIDES.map((side, index) => (
                          <td class="pick">
                            <input
                              type="radio"
                              name={side}
                              aria-label={`${nameOf(attempt)} on the ${side}`}
                              disabled={!run}
                              checked={chosen[index] === attempt}
                              onChange={() => navigate({ [side]: run!.id }, 'sides')}
                            />
                          </td>
                        ))}
                      <td class="attempt">
                        <Link run={run}>Attempt {number + 1}</Link>{' '}
                        <span class={`status is-${lookOfAttempt(attempt)}`}>
                          {nameOfResult(attempt, suite)}
                        </span>
                      </td>
                      <td class="told">{gist && <Said {...gist} />}</td>
                      {measures.map((measure) => {
                        const value = run && MEASURES[measure](run);
                        return (
                          <td class="figure">
                            {value === undefined ? '–' : MEASURE_WORDS[measure].format(value)}
                          </td>
                        );
                      })}
                    </tr>
                  );
                })}
              </tbody>
            ))}
          </table>
        </div>
        {left && right && <h3>Side by side</h3>}
        {left && right && left === right && <p class="absent">Choose two different runs.</p>}
        {left && right && left !== right && isAbridged && (
          <p class="absent">
            This suite is too large for its index to hold the steps of these runs. A report made from{' '}
            <code>report.json</code> holds them all.
          </p>
        )}
        {left && right && left !== right && !isAbridged && (
          <SideBySide
            left={left.run!}
            right={right.run!}
            names={[`Baseline: ${nameOf(left)}`, nameOf(right)]}
          />
        )}
      </div>
    </Dialog>
  );
}

function SideBySide({ left, right, names }: { left: Run; right: Run; names: [string, string] }): JSX.Element {
  const comparison = useMemo(() => compareRuns(left, right), [left, right]);
  return (
    <div class="pair">
      <ChangedFindings of={comparison} />
      <p>
        <Text of={comparison.divergence?.finding ?? 'No difference was found'} />.
      </p>
      <Sides pair={{ ...right, comparison }} names={names} anchor="sides" rowsShown={COMPARED_ROWS} />
    </div>
  );
}
