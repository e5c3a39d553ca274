import type { JSX } from 'preact';
import { countLeading } from '../../../common/collections.ts';
import { formatCost, formatCount, plural } from '../../../common/units.ts';
import { isTrivia, Observations } from '../../../components/Observations.tsx';
import type { Run } from '../../../model/report.ts';
import { describeUsage } from '../../../output/wording/report.ts';
import { jumpsOf, requestsOf } from '../../../report/story/context.ts';
import { lazyModel } from '../../run-model.ts';
import { useShortcuts } from '../../shared/shortcuts.ts';
import { storyOf } from '../../story-model.ts';
import { MomentButton } from '../story/MomentButton.tsx';
import type { ViewProps } from '../view.ts';
import { Chart } from './Chart.tsx';

const SHOWN = { jumps: 5, causes: 4 };

const contextOf = lazyModel((model) => {
  const requests = requestsOf(storyOf(model).moments);
  const peak = requests.reduce((most, { usage }) => Math.max(most, usage.inputTokens), 0);
  return { requests, peak, jumps: jumpsOf(requests, SHOWN.jumps) };
});

export function ContextView({ selection }: ViewProps): JSX.Element {
  const { model } = selection;
  const { run, tree } = model;
  const { requests, peak, jumps } = contextOf(model);
  const step = selection.step < 0 ? Infinity : selection.step;
  const current = Math.max(
    0,
    countLeading(requests.length, (at) => tree.indexOf(requests[at]!.stepId) <= step) - 1,
  );
  const select = (position: number): void =>
    requests[position] && selection.selectStep(tree.indexOf(requests[position].stepId), 'responses');
  useShortcuts({ ArrowLeft: () => select(current - 1), ArrowRight: () => select(current + 1) });
  const reading = `Response ${formatCount(current + 1)} of ${formatCount(requests.length)}: ${describeUsage(requests[current]!.usage)}`;

  return (
    <div class="sheet context" role="region" aria-label="Context" tabIndex={0}>
      <dl class="totals">
        {totalsOf(run, peak).map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <h2>Tokens sent with each response</h2>
      <Chart {...{ requests, peak, jumps, current }}>
        <input
          type="range"
          aria-label="Response"
          aria-valuetext={reading}
          max={requests.length - 1}
          value={current}
          onInput={(event) => select(event.currentTarget.valueAsNumber)}
        />
      </Chart>
      <p class="legend">
        <span class="key-fresh">Not cached</span> <span class="key-cached">Read from the cache</span>{' '}
        {requests.some((each) => each.followsCompaction) && <span class="key-compaction">Compaction</span>}{' '}
        <b>{reading}</b>
      </p>
      {jumps.length > 0 && <h2>The largest jumps, and what came just before</h2>}
      <ol class="jumps">
        {jumps.map(({ position, rise }, rank) => {
          const { after } = requests[position]!;
          return (
            <li>
              <span class="rank">{rank + 1}</span> <b>+{formatCount(rise)}</b>{' '}
              <div>
                {after.slice(0, SHOWN.causes).map((each) => (
                  <MomentButton moment={each} selection={selection} />
                ))}
                {after.length > SHOWN.causes && (
                  <small>and {plural(after.length - SHOWN.causes, 'more step')}</small>
                )}
              </div>
            </li>
          );
        })}
      </ol>
      <Observations
        of={run.observations?.filter(isTrivia)}
        onSelect={(id) => selection.selectStep(tree.indexOf(id))}
      />
    </div>
  );
}

/** But for the first, they include subagents. */
function totalsOf({ usage, cost }: Run, peak: number): [string, string][] {
  const totals: [string, string][] = [['Largest context', formatCount(peak)]];
  if (usage) {
    const { inputTokens, outputTokens, cacheReadTokens, isLowerBound } = usage;
    const bound = isLowerBound ? ', at least' : '';
    totals.push([`Sent in all${bound}`, formatCount(inputTokens)]);
    if (cacheReadTokens)
      totals.push(['From the cache', `${Math.floor((100 * cacheReadTokens) / inputTokens)}%`]);
    totals.push([`Written${bound}`, formatCount(outputTokens)]);
  }
  return cost === undefined ? totals : [...totals, ['Recorded cost', formatCost(cost)]];
}
