/* The earlier nights: the pass rate over time, and a strip for each task. */
import type { JSX } from 'preact';
import { groupBy } from '../../common/collections.ts';
import { describeNight, describeScore, formatShare } from '../../output/wording/suite.ts';
import { hasRivals, totalOf, type Grid } from '../../suite/summary/grid.ts';
import { isDecided, rateOf, type Score } from '../../suite/summary/trend.ts';

const SERIES = 6;
const CHART = { width: 440, height: 150, left: 36, right: 8, top: 8, bottom: 22 };
const STRIP = { pitch: 5, bar: 4, height: 12 };

/** The class that gives a variant the colour of its line. */
export function seriesOf(grid: Grid, index: number): string | undefined {
  return grid.columns.length <= SERIES && hasRivals(grid) ? `series-${index}` : undefined;
}

export function Nights({ grid }: { grid: Grid }): JSX.Element | null {
  const { nights, columns, rows } = grid;
  if (nights.length < 2) return null;
  const whole = { name: 'All', cells: rows.flatMap(({ cells }) => cells) };
  const lines = (seriesOf(grid, 0) ? columns : [whole]).map(({ name, cells }) => ({
    name,
    points: nights
      .map((_, night) => ({ night, ...totalOf(cells.map(({ scores }) => scores[night]!)) }))
      .filter(isDecided),
  }));
  const floor = Math.min(
    0.8,
    ...lines.flatMap(({ points }) => points.map((each) => Math.floor(5 * rateOf(each)) / 5)),
  );
  const { width, height, left, right, top, bottom } = CHART;
  const x = (night: number): number =>
    Math.round(left + ((width - left - right) * night) / (nights.length - 1));
  const y = (rate: number): number => Math.round(top + ((height - top - bottom) * (1 - rate)) / (1 - floor));
  const told = lines.map(
    ({ name, points }) => `${name}: ${points.map((each) => formatShare(rateOf(each))).join(', ')}`,
  );
  return (
    <section class="card panel nights" aria-labelledby="nights">
      <h2 id="nights">Over {nights.length} nights</h2>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label={`Pass rates, oldest first. ${told.join('. ')}`}
      >
        {[floor, (floor + 1) / 2, 1].map((rate) => (
          <>
            <path class="rule" d={`M${left} ${y(rate)}H${width - right}`} />
            <text x={left - 5} y={y(rate) + 3} text-anchor="end">
              {formatShare(rate)}
            </text>
          </>
        ))}
        <text x={left} y={height - 4}>
          {describeNight(nights, 0)}
        </text>
        <text x={width - right} y={height - 4} text-anchor="end">
          {describeNight(nights, nights.length - 1)}
        </text>
        {lines.map(({ name, points }, index) => (
          <g class={seriesOf(grid, index)}>
            <polyline
              points={points.map((each) => `${x(each.night)},${y(rateOf(each))}`).join(' ')}
              fill="none"
            />
            {points.map((each) => (
              <circle cx={x(each.night)} cy={y(rateOf(each))} r="2.2">
                <title>{`${name}, ${describeNight(nights, each.night)}: ${describeScore(each)}`}</title>
              </circle>
            ))}
          </g>
        ))}
      </svg>
      <small>A task's strip has a bar for each night, the taller the more it failed.</small>
    </section>
  );
}

/** A bar for each night, oldest first. A pass is short and a failure tall, so that colour is not all. */
export function NightStrip({ scores }: { scores: readonly Score[] }): JSX.Element | null {
  if (scores.length < 2) return null;
  const { pitch, bar, height } = STRIP;
  const heights = { ok: 5, flagged: 9, failed: height, skipped: 1 };
  const lookOf = (score: Score): keyof typeof heights =>
    !isDecided(score) ? 'skipped' : score.failed === 0 ? 'ok' : score.passed === 0 ? 'failed' : 'flagged';
  const byLook = groupBy(scores.keys(), (night) => lookOf(scores[night]!));
  const label = `Passed on ${byLook.get('ok')?.length ?? 0} of ${scores.filter(isDecided).length} nights`;
  return (
    <svg class="night-strip" width={scores.length * pitch} height={height} role="img" aria-label={label}>
      {Array.from(byLook, ([look, nights]) => (
        <path
          class={`is-${look}`}
          d={nights.map((night) => `M${night * pitch} ${height}h${bar}v-${heights[look]}h-${bar}`).join('')}
        />
      ))}
    </svg>
  );
}
