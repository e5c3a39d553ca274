import type { JSX } from 'preact';
import { Trend } from '../../components/comparison/Trend.tsx';
import { RunStatus } from '../../components/RunStatus.tsx';
import { Text } from '../../components/Text.tsx';
import type { Decision, Run } from '../../model/report.ts';
import { formatCount, formatTime, plural } from '../../common/units.ts';
import { describeSize } from '../../output/wording/report.ts';
import { describeAttempt } from '../../output/wording/trials.ts';
import { nameOfFinding } from '../../report/finding-names.ts';
import { findingsOf } from '../../report/shown-outcome.ts';
import type { Address, Navigate } from '../address.ts';
import type { Hits } from '../search/search-index.ts';
import type { Selection } from '../selection.ts';
import { listKeys, useShortcuts } from '../shared/shortcuts.ts';
import { VirtualList } from '../shared/VirtualList.tsx';
import { Chips } from './Chips.tsx';
import { passes, type RunFilter } from './filter.ts';

const LINE_HEIGHT = 18;
const PADDING = 18;
const DECISIONS_SHOWN = 2;

interface Props {
  all: readonly Run[];
  listed: readonly Run[];
  hits: Hits | undefined;
  address: Address;
  navigate: Navigate;
  selection: Selection;
}

export function RunList({ all, listed, hits, address, navigate, selection }: Props): JSX.Element {
  const selected = selection.model.run;
  const position = listed.indexOf(selected);
  const keys = listKeys(position, listed.length, (next) => selection.selectRun(listed[next]!, 'runs'));
  useShortcuts({ '[': keys.ArrowUp!, ']': keys.ArrowDown! });
  const applyFilter = (change: RunFilter): void => {
    const stays = passes(selected, { ...address, ...change });
    navigate(
      stays ? { ...change, run: selected.id } : { ...change, run: undefined, step: undefined, at: undefined },
    );
  };

  return (
    <nav class="card pane runs" aria-label="Runs">
      <div class="pane-head">
        <h2>Runs</h2>
        <small>
          {listed.length < all.length && `${formatCount(listed.length)} of `}
          {formatCount(all.length)}, newest first
        </small>
      </div>
      <Chips runs={all} filter={address} onChange={applyFilter} />
      {listed.length === 0 ? (
        <p class="empty">No run matches.</p>
      ) : (
        <VirtualList
          name="run-rows"
          role="listbox"
          label="Runs"
          items={listed}
          heightOf={heightOf}
          active={position}
          keyOf={(run) => run.id}
          revealOn={selected.id}
          keys={keys}
        >
          {(run, slot) => (
            <div
              {...slot}
              key={run.id}
              class="run-row"
              role="option"
              aria-selected={run === selected}
              onClick={(event) => {
                selection.selectRun(run);
                revealSteps(event.currentTarget);
              }}
            >
              <p class="run-title" title={run.title}>
                <Text of={run.title} />
              </p>
              <p>
                {hits?.get(run)?.length ? (
                  <mark class="hit-count">{plural(hits.get(run)!.length, 'hit')}</mark>
                ) : null}{' '}
                <RunStatus of={run} /> {describeSize(run)}
              </p>
              {problemOf(run) && <p class="run-problem">{problemOf(run)}</p>}
              {run.comparison && (
                <p>
                  <Trend of={run.comparison} run={run} />
                </p>
              )}
              {detailsOf(run).map((line) => (
                <p title={line}>{line}</p>
              ))}
            </div>
          )}
        </VirtualList>
      )}
    </nav>
  );
}

/** In a narrow window the list lies below the other panes, where a click would seem to do nothing. */
function revealSteps(row: Element): void {
  const panes = row.closest('.panes')!;
  // After the panes are drawn anew, or the browser would keep the list in place instead.
  if (getComputedStyle(panes).flexDirection === 'column') requestAnimationFrame(() => panes.scrollIntoView());
}

function heightOf(run: Run): number {
  return (
    PADDING +
    LINE_HEIGHT *
      (2 +
        detailsOf(run).length +
        Number(run.comparison !== undefined) +
        Number(problemOf(run) !== undefined))
  );
}

function problemOf(run: Run): string | undefined {
  const [problem] = findingsOf(run, 'problem');
  return problem && nameOfFinding(problem.code);
}

function detailsOf({ actor, start, decisions, trial }: Run): string[] {
  const more = decisions.length - DECISIONS_SHOWN;
  return [
    describeAttempt(trial),
    actor,
    start === undefined ? undefined : formatTime(start),
    ...decisions.slice(0, DECISIONS_SHOWN).map(decisionLine),
    more > 0 ? `↳ ${plural(more, 'more decision')}` : undefined,
  ].filter((line) => line !== undefined);
}

function decisionLine({ kind, scope, subject }: Decision): string {
  return `↳ ${kind}${scope === undefined ? '' : ` (${scope})`}: ${subject}`;
}
