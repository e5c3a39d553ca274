import type { JSX } from 'preact';
import { formatCount, plural } from '../../common/units.ts';
import {
  describeContest,
  describeInterval,
  describeScore,
  formatP,
  formatShare,
  MEASURE_WORDS,
} from '../../output/wording/suite.ts';
import { contestOfVariants, meanOf, measuresIn, passingEveryTime, repeatsOf } from '../../suite/summary/figures.ts';
import { hasRivals, type Column, type Grid } from '../../suite/summary/grid.ts';
import { wilsonInterval } from '../../suite/summary/statistics.ts';
import { isDecided, rateOf } from '../../suite/summary/trend.ts';
import { Rest } from '../Rest.tsx';
import { Text } from '../Text.tsx';
import { seriesOf } from './Nights.tsx';

const SHOWN = 100;

interface Figure {
  label: string;
  meaning?: string;
  of: (column: Column) => JSX.Element | string | false | undefined;
}

export function Variants({ grid }: { grid: Grid }): JSX.Element {
  const columns = grid.columns.slice(0, SHOWN);
  const figures = figuresOf(grid).filter(({ of }) => columns.some(of));
  return (
    <section class="card panel variants" aria-labelledby="variants">
      <h2 id="variants">{grid.isGraded ? 'Pass rate' : 'Runs that ended OK'}</h2>
      <div class="scrolls" tabIndex={0} role="group" aria-label="Figures of each variant">
        <table>
          <thead>
            <tr>
              <th scope="col">Variant</th>
              <th scope="col" colSpan={2}>
                With 95% interval
              </th>
              {figures.map(({ label, meaning }) => (
                <th scope="col" class="figure" title={meaning}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {columns.map((column, index) => (
              <tr class={seriesOf(grid, index)}>
                <th scope="row">
                  <Text of={column.name} />
                </th>
                <Rate of={column} />
                {figures.map(({ of }) => (
                  <td class="figure">{of(column) || '–'}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Rest of={grid.columns} shown={SHOWN} />
    </section>
  );
}

function Rate({ of: column }: { of: Column }): JSX.Element {
  if (!isDecided(column))
    return (
      <td colSpan={2} class="absent">
        none passed or failed
      </td>
    );
  const [low, high] = wilsonInterval(column.passed, column.passed + column.failed);
  const at = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return (
    <>
      <td class="rate">
        <b>{formatShare(rateOf(column))}</b> <small>{describeScore(column)}</small>
      </td>
      <td class="interval">
        <svg width="100%" height="12" aria-hidden="true">
          <rect class="track" y="5" width="100%" height="2" />
          <rect class="range" x={at(low)} y="2" width={at(high - low)} height="8" rx="4" />
          <circle cx={at(rateOf(column))} cy="6" r="4" />
        </svg>{' '}
        <small>{describeInterval(column)}</small>
      </td>
    </>
  );
}

function figuresOf(grid: Grid): Figure[] {
  const k = repeatsOf(grid);
  const best = hasRivals(grid) && grid.columns[0];
  const noted = (value: string, note: string | false): JSX.Element => (
    <>
      {value} {note && <small>{note}</small>}
    </>
  );
  return [
    {
      label: `pass^${k}`,
      meaning: `The chance that all of ${k} attempts at a task pass`,
      of(column) {
        const always = k > 1 && passingEveryTime(column, k);
        return always && noted(formatShare(always.share), always.tasks < column.cells.length && plural(always.tasks, 'task'));
      },
    },
    {
      label: 'Won–lost',
      meaning: 'Tasks, against the first variant',
      of(column) {
        const contest = best && column !== best && contestOfVariants(grid, column, best);
        return (
          contest && (
            <span title={`It ${describeContest(contest)}`}>
              {noted(`${formatCount(contest.won)}–${formatCount(contest.lost)}`, formatP(contest.p))}
            </span>
          )
        );
      },
    },
    { label: 'Errors', meaning: 'Of the provider or harness', of: ({ errors }) => errors > 0 && formatCount(errors) },
    {
      label: 'Not graded',
      of({ attempts, passed, failed, errors }) {
        const count = attempts.length - passed - failed - errors;
        return count > 0 && formatCount(count);
      },
    },
    ...measuresIn(grid).map(
      (measure): Figure => ({
        label: `${MEASURE_WORDS[measure].label}/run`,
        meaning: 'The mean of the runs that record it',
        of(column) {
          const mean = meanOf(column, measure);
          return mean && noted(MEASURE_WORDS[measure].format(mean.value), mean.runs < column.attempts.length && `in ${plural(mean.runs, 'run')}`);
        },
      }),
    ),
  ];
}
