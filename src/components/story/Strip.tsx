import { scaleLinear } from 'd3-scale';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { unique } from '../../common/collections.ts';
import { formatCount } from '../../common/units.ts';
import type { Level } from '../../model/finding.ts';
import { lookOf, type Look } from '../../output/wording/report.ts';
import { describeWork, failuresIn } from '../../output/wording/story.ts';
import type { Story } from '../../report/story/index.ts';
import { cellsOf, MOST_COLUMNS } from './strip-cells.ts';

export const LEVEL_LOOKS: Record<Level, Look> = { problem: 'problem', caution: 'flagged', note: 'unknown' };

const HEIGHT = { marks: 17, lane: 16, cell: 13 };
/** With more columns than this, a cell has no room for its sign. */
const MOST_SIGNED = 48;
const MOST_LOOPS = 8;
const MOST_NAMED_COMPACTIONS = 3;
const SIGNS: Partial<Record<Look, string>> = { ok: 'm-3 0 2 2.2 4-4.4', failed: 'm-2.5-2.5 5 5m0-5-5 5' };

/** The run at a glance, left to right in the order of its moments. `children` lie over the drawing. */
export function Strip({ story, children }: { story: Story; children?: ComponentChildren }): JSX.Element {
  const [labels, drawing] = useMemo(() => draw(story), [story]);
  return (
    <div class="strip">
      {labels}
      <div class="strip-plot">
        {drawing}
        {children}
      </div>
    </div>
  );
}

/** Places are percentages, so that it fits any width with no script. */
function draw({ moments, passages, findings, diagnosed }: Story): [JSX.Element, JSX.Element] {
  const columns = Math.min(moments.length, MOST_COLUMNS);
  const columnOf = (moment: number): number => Math.floor((moment * columns) / moments.length);
  const scale = scaleLinear([0, columns], [0, 100]);
  const x = (column: number): string => `${scale(column).toFixed(2)}%`;
  const middleOf = (moment: number): string => x(columnOf(moment) + 0.5);
  const lanes = cellsOf(moments, columnOf);
  const topOf = (lane: number): number => HEIGHT.marks + lane * HEIGHT.lane;
  const height = topOf(lanes.length);
  const compactions = unique(
    moments.flatMap(({ step }, moment) => (step.type === 'compaction' ? [middleOf(moment)] : [])),
  );
  const loops = passages.filter(({ rounds }) => rounds).slice(-MOST_LOOPS);
  const summary = [describeWork(moments), failuresIn(moments)?.words].filter(Boolean).join('; ');

  return [
    <svg class="strip-labels" width="52" height={height} aria-hidden="true">
      {lanes.map(([lane], index) => (
        <text y={topOf(index) + HEIGHT.cell - 2.5}>{lane}</text>
      ))}
    </svg>,
    <svg width="100%" height={height} role="img" aria-label={`The run at a glance: ${summary}`}>
      {lanes.map(([lane, cells], index) => (
        <svg class={`lane lane-${lane.toLowerCase()}`} y={topOf(index)}>
          <line x2="100%" y1={HEIGHT.cell / 2} y2={HEIGHT.cell / 2} />
          {cells.map(({ from, to, look, isMended }) => (
            <>
              <rect
                class={look && `is-${look}`}
                x={x(from)}
                width={x(to - from)}
                height={HEIGHT.cell}
                rx="3"
              />
              {isMended && (
                <rect class="is-ok" x={x(from)} y="4" width={x(to - from)} height={HEIGHT.cell - 4} rx="3" />
              )}
              {look && SIGNS[look] && columns <= MOST_SIGNED && (
                <svg x={x(from + 0.5)} y={HEIGHT.cell / 2}>
                  <path d={SIGNS[look]} />
                </svg>
              )}
            </>
          ))}
        </svg>
      ))}
      {compactions.map((at) => (
        <svg x={at}>
          <line class="strip-compaction" y1={HEIGHT.marks - 3} y2={height} />
          {compactions.length <= MOST_NAMED_COMPACTIONS && (
            <text y="10" text-anchor="middle">
              compacted
            </text>
          )}
        </svg>
      ))}
      {loops.map(({ from, to, rounds }) => (
        <g class="strip-loop">
          <line x1={x(columnOf(from) + 0.1)} x2={x(columnOf(to - 1) + 0.9)} y1="13.5" y2="13.5" />
          {to - from > moments.length / 20 && (
            <text x={x((columnOf(from) + columnOf(to - 1) + 1) / 2)} y="10">
              ×{formatCount(rounds!)}
            </text>
          )}
        </g>
      ))}
      {diagnosed >= 0 && moments[diagnosed]!.activity !== 'prompt' && (
        <svg class={`strip-end is-${lookOf(moments[diagnosed]!.step)}`} x={x(columnOf(diagnosed) + 1)}>
          <line y1={HEIGHT.marks - 3} y2={height} />
        </svg>
      )}
      {findings
        .filter(({ level }) => level !== 'note')
        .reverse()
        .map(({ level, moment }) => (
          <svg x={middleOf(moment)}>
            <path class={`strip-finding is-${LEVEL_LOOKS[level]}`} d="M-5.5 3h11L0 12z" />
          </svg>
        ))}
    </svg>,
  ];
}
