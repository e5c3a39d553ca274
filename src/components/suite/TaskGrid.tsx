import type { JSX } from 'preact';
import { unique } from '../../common/collections.ts';
import { formatCount } from '../../common/units.ts';
import { STATUS_WORDS, type Look } from '../../output/wording/report.ts';
import {
  describeScore,
  describeTaskTrend,
  gistOfRun,
  MEASURE_WORDS,
  TASK_TRENDS,
} from '../../output/wording/suite.ts';
import { hasProblem, needsAttention, shownOutcomeOf } from '../../report/shown-outcome.ts';
import type { Attempt } from '../../suite/summary/attempts.ts';
import { meanOf, measuresIn } from '../../suite/summary/figures.ts';
import { cellAt, hasRivals, type Cell, type Grid, type Row } from '../../suite/summary/grid.ts';
import { mostTelling } from '../../suite/summary/index.ts';
import { findingNamesOf } from '../../suite/summary/patterns.ts';
import { isDecided } from '../../suite/summary/trend.ts';
import { Text } from '../Text.tsx';
import { Said } from '../verdict/Remarks.tsx';
import { Link } from './links.tsx';
import { NightStrip, seriesOf } from './Nights.tsx';

const MARKS_SHOWN = 12;

interface Props {
  grid: Grid;
  rows: readonly Row[];
  /** The attempts that a filter is about. A cell opens one of these, and the others fade. */
  isWanted?: (attempt: Attempt) => boolean;
}

/** A column for each variant. Where variants are no rivals, that would be mostly empty, so each task is told in words. */
export function TaskGrid(props: Props): JSX.Element {
  return (
    <div class="card scrolls" tabIndex={0} role="group" aria-labelledby="tasks">
      {hasRivals(props.grid) ? <Rivals {...props} /> : <Tasks {...props} />}
    </div>
  );
}

function Rivals({ grid, rows, isWanted }: Props): JSX.Element {
  return (
    <table class="task-grid rivals">
      <thead>
        <tr>
          <th scope="col">Task</th>
          {grid.columns.map(({ name }, index) => (
            <th scope="col" class={seriesOf(grid, index)}>
              <Text of={name} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.task}>
            <TaskName of={row} />
            {grid.columns.map((column) => {
              const cell = cellAt(row, column);
              if (!cell) return <td class="absent">not tried</td>;
              return (
                <td class={`cell is-${lookOfCell(cell)}`}>
                  <Result {...{ grid, cell, isWanted }} />
                  <Note cell={cell} isWanted={isWanted} isBrief />
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Tasks({ grid, rows, isWanted }: Props): JSX.Element {
  const measures = measuresIn(grid);
  const hasVariants = grid.columns.length > 1;
  return (
    <table class="task-grid">
      <thead>
        <tr>
          <th scope="col">Task</th>
          <th scope="col">Result</th>
          <th scope="col">What happened</th>
          {hasVariants && <th scope="col">Variant</th>}
          {measures.map((measure) => (
            <th scope="col" class="figure">
              {MEASURE_WORDS[measure].label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.flatMap((row) =>
          row.cells.map((cell) => (
            <tr key={`${row.task}\n${cell.variant}`}>
              <TaskName of={row} />
              <td class={`cell is-${lookOfCell(cell)}`}>
                <Result {...{ grid, cell, isWanted }} />
              </td>
              <td class="happened">
                <Note cell={cell} isWanted={isWanted} />
              </td>
              {hasVariants && (
                <td class="variant">
                  <Text of={cell.variant} />
                </td>
              )}
              {measures.map((measure) => {
                const mean = meanOf(cell, measure);
                return <td class="figure">{mean ? MEASURE_WORDS[measure].format(mean.value) : '–'}</td>;
              })}
            </tr>
          )),
        )}
      </tbody>
    </table>
  );
}

function TaskName({ of: { task, name } }: { of: Row }): JSX.Element {
  return (
    <th scope="row">
      <Link to={{ task }} title="Its runs, and any two side by side">
        <Text of={name} />
      </Link>
    </th>
  );
}

type CellProps = Pick<Props, 'isWanted'> & { cell: Cell };

export function Result({ grid, cell, isWanted }: CellProps & { grid: Grid }): JSX.Element {
  const { attempts, trend, scores } = cell;
  const lead = leadOf({ cell, isWanted });
  const isSingle = attempts.length === 1;
  return (
    <div class="result">
      <Link run={lead.run} class={isSingle ? `status is-${lookOfAttempt(lead)}` : 'score'}>
        {isSingle || !isDecided(cell) ? nameOfResult(lead, grid) : describeScore(cell)}
      </Link>{' '}
      {!isSingle && (
        <span class="marks">
          {attempts.slice(0, MARKS_SHOWN).map((attempt, index) => (
            <Link
              run={attempt.run}
              class={`mark is-${lookOfAttempt(attempt)}${isWanted?.(attempt) === false ? ' faded' : ''}`}
              title={`Attempt ${index + 1}: ${nameOfResult(attempt, grid)}`}
            />
          ))}
          {attempts.length > MARKS_SHOWN && <small>+{formatCount(attempts.length - MARKS_SHOWN)}</small>}
        </span>
      )}{' '}
      <NightStrip scores={scores} />{' '}
      {trend && (
        <span class={`tag is-${TASK_TRENDS[trend.is].look}`}>{describeTaskTrend(trend, grid.nights)}</span>
      )}
    </div>
  );
}

/** The cell's findings, and what its leading run came to. A brief one has only the first of these that there is. */
function Note({ cell, isWanted, isBrief }: CellProps & { isBrief?: boolean }): JSX.Element {
  const { run } = leadOf({ cell, isWanted });
  const graded = cell.attempts.filter(({ result }) => result !== 'error');
  const findings = unique(graded.flatMap((each) => (each.run ? findingNamesOf(each.run) : []))).join(' · ');
  const gist = run && (needsAttention(run) || !run.test) && !(isBrief && findings) && gistOfRun(run);
  return (
    <>
      {findings && (
        <p class="clipped findings" title={findings}>
          {findings}
        </p>
      )}
      {gist && (
        <p class="clipped" title={gist.text}>
          <Said {...gist} />
        </p>
      )}
    </>
  );
}

function leadOf({ cell, isWanted }: CellProps): Attempt {
  return (isWanted && mostTelling({ attempts: cell.attempts.filter(isWanted) })) ?? mostTelling(cell)!;
}

export function lookOfAttempt({ result, run }: Attempt): Look {
  if (result === 'passed') return run && hasProblem(run) ? 'flagged' : 'ok';
  return result === 'failed' && run?.outcome === 'stopped' ? 'stopped' : result;
}

export function nameOfResult({ result, run }: Attempt, { isGraded }: Grid): string {
  if (result === 'passed')
    return `${isGraded ? 'Passed' : 'OK'}${run && hasProblem(run) ? ', with a problem' : ''}`;
  if (result === 'error') return STATUS_WORDS.error;
  return STATUS_WORDS[
    result === 'ungraded' && run!.outcome === 'ok' && !run!.trial ? result : shownOutcomeOf(run!)
  ];
}

function lookOfCell(cell: Cell): Look {
  return cell.passed > 0 && cell.failed > 0
    ? 'flagged'
    : cell.passed > 0
      ? 'ok'
      : lookOfAttempt(mostTelling(cell)!);
}
