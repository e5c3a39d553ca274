import { scaleLinear } from 'd3-scale';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { unique } from '../../../common/collections.ts';
import { formatCount } from '../../../common/units.ts';
import type { Usage } from '../../../model/report.ts';
import type { Request } from '../../../report/story/context.ts';

/** A longer run shows the largest request of each column. */
const MOST_COLUMNS = 200;
const [HEIGHT, HEADROOM] = [220, 22];

interface Props {
  requests: readonly Request[];
  peak: number;
  jumps: readonly { position: number }[];
  current: number;
  /** They lie over the drawing. */
  children: ComponentChildren;
}

export function Chart({ requests, peak, jumps, current, children }: Props): JSX.Element {
  const count = Math.min(requests.length, MOST_COLUMNS);
  const columnOf = (position: number): number => Math.floor((position * count) / requests.length);
  const { columns, compactions } = useMemo(() => {
    const columns: Usage[] = [];
    requests.forEach(({ usage }, position) => {
      if (usage.inputTokens > (columns[columnOf(position)]?.inputTokens ?? 0))
        columns[columnOf(position)] = usage;
    });
    return {
      columns,
      compactions: unique(requests.flatMap((each, at) => (each.followsCompaction ? columnOf(at) : []))),
    };
  }, [requests]);
  const x = (column: number): string => `${(100 * column) / count}%`;
  const y = scaleLinear([0, peak], [HEIGHT, HEADROOM]).nice(4);
  const bar = (name: string, column: number, tokens = 0): JSX.Element | false =>
    tokens > 0 && (
      <rect class={name} x={x(column + 0.1)} width={x(0.8)} y={y(tokens)} height={HEIGHT - y(tokens)} />
    );

  return (
    <div class="chart" style={{ '--columns': count }}>
      <svg width="100%" height={HEIGHT} aria-hidden="true">
        <rect class="chart-current" x={x(columnOf(current))} width={x(1)} height={HEIGHT} />
        {y.ticks(4).map((tick) => (
          <>
            <line x2="100%" y1={y(tick)} y2={y(tick)} />
            <text class="tick" x="-8" y={y(tick) + 4}>
              {formatCount(tick)}
            </text>
          </>
        ))}
        {columns.map(({ inputTokens, cacheReadTokens }, column) => [
          bar('key-fresh', column, inputTokens),
          bar('key-cached', column, cacheReadTokens),
        ])}
        {compactions.map((column) => (
          <line class="strip-compaction" x1={x(column)} x2={x(column)} y2={HEIGHT} />
        ))}
        {jumps.map(({ position }, rank) => (
          <text
            class="rank"
            x={x(columnOf(position) + 0.5)}
            y={y(columns[columnOf(position)]!.inputTokens) - 6}
          >
            {rank + 1}
          </text>
        ))}
      </svg>
      {children}
    </div>
  );
}
