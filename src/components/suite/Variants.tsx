import type { JSX } from 'preact';
import { unique } from '../../common/collections.ts';
import { formatCount, plural } from '../../common/units.ts';
import {
  describeContest,
  describeInterval,
  describeScore,
  formatP,
  formatShare,
  MEASURE_WORDS,
} from '../../output/wording/suite.ts';
import {
  contestOfVariants,
  meanOf,
  measuresIn,
  passingEveryTime,
  repeatsOf,
} from '../../suite/summary/figures.ts';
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
  const title = grid.isGraded ? 'Pass rate' : 'Runs that ended OK';
  if (columns.length === 1) return <LoneVariant column={columns[0]!} {...{ title, figures }} />;
  return (
    <section class="card panel variants" aria-labelledby="variants">
      <h2 id="variants">
        {title} {!hasRivals(grid) && <small>mostly on different tasks, so no ranking</small>}
      </h2>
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

function LoneVariant({
  title,
  column,
  figures,
}: {
  title: string;
  column: Column;
  figures: Figure[];
}): JSX.Element {
  return (
    <section class="card panel lone-variant" aria-labelledby="variants">
      <h2 id="variants">
        {title}{' '}
        <small>
          <Text of={column.name} />
        </small>
      </h2>
      {isDecided(column) ? (
        <>
          <p class="rate">
            <b>{formatShare(rateOf(column))}</b> {describeScore(column)}, with a 95% interval of{' '}
            <span>{describeInterval(column)}</span>
          </p>
          <Interval of={column} />
        </>
      ) : (
        <p class="absent">No run passed or failed.</p>
      )}
      <dl>
        {figures.map(({ label, meaning, of }) => (
          <div title={meaning}>
            <dt>{label}</dt> <dd>{of(column)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Interval({ of: column }: { of: Column }): JSX.Element {
  const [low, high] = wilsonInterval(column.passed, column.passed + column.failed);
  const at = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return (
    <svg class="interval-bar" width="100%" height="12" aria-hidden="true">
      <rect class="track" y="5" width="100%" height="2" />
      <rect class="range" x={at(low)} y="2" width={at(high - low)} height="8" rx="4" />
      <circle cx={at(rateOf(column))} cy="6" r="4" />
    </svg>
  );
}

function Rate({ of: column }: { of: Column }): JSX.Element {
  if (!isDecided(column))
    return (
      <td colSpan={2} class="absent">
        none passed or failed
      </td>
    );
  return (
    <>
      <td class="rate">
        <b>{formatShare(rateOf(column))}</b> <small>{describeScore(column)}</small>
      </td>
      <td class="interval">
        <Interval of={column} /> <small>{describeInterval(column)}</small>
      </td>
    </>
  );
}

function figuresOf(grid: Grid): Figure[] {
  const repeats = repeatsOf(grid);
  const ks = unique([...(grid.columns.length > 1 ? [] : [2, 3]), repeats]).filter(
    (k) => k > 1 && k <= repeats,
  );
  const best = hasRivals(grid) && grid.columns[0];
  const noted = (value: string, note: string | false): JSX.Element => (
    <>
      {value} {note && <small>{note}</small>}
    </>
  );
  return [
    ...ks.map((k): Figure => ({
      label: `pass^${k}`,
      meaning: `The chance that all of ${k} attempts at a task pass`,
      of(column) {
        const always = passingEveryTime(column, k);
        return (
          always &&
          noted(
            formatShare(always.share),
            always.tasks < column.cells.length && `in ${plural(always.tasks, 'task')}`,
          )
        );
      },
    })),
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
    {
      label: 'Errors',
      meaning: 'Of the provider or harness',
      of: ({ errors }) => errors > 0 && formatCount(errors),
    },
    {
      label: 'Not graded',
      of({ attempts, passed, failed, errors }) {
        const count = attempts.length - passed - failed - errors;
        return count > 0 && formatCount(count);
      },
    },
    ...measuresIn(grid).map((measure): Figure => ({
      label: `${MEASURE_WORDS[measure].label}/run`,
      meaning: 'The mean of the runs that record it',
      of(column) {
        const mean = meanOf(column, measure);
        return (
          mean &&
          noted(
            MEASURE_WORDS[measure].format(mean.value),
            mean.runs < column.attempts.length && `in ${plural(mean.runs, 'run')}`,
          )
        );
      },
    })),
  ];
}
