import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatCount, plural } from '../../common/units.ts';
import type { Links } from '../../components/suite/links.tsx';
import { SuiteView } from '../../components/suite/SuiteView.tsx';
import { TaskGrid } from '../../components/suite/TaskGrid.tsx';
import { Highlighted } from '../../components/Text.tsx';
import { anchorOf } from '../../components/verdict/Remarks.tsx';
import type { SuitePage } from '../../model/suite.ts';
import type { Overview } from '../../suite/summary/index.ts';
import { toFragment } from '../address.ts';
import { useShortcuts } from '../shared/shortcuts.ts';
import type { RootProps } from '../start.tsx';
import { chosenRows, filtersOf, ordersOf } from './filters.ts';
import { TaskSheet } from './TaskSheet.tsx';

const PAGE = { cells: 300, fewestRows: 20 };

interface Props extends RootProps {
  suite: Overview;
  page: SuitePage;
}

export function Suite(props: Props): JSX.Element {
  const { store, suite, page, address, navigate } = props;
  const { find, show, pattern, sort } = address;
  const toRun = useMemo(() => runLinksOf(page), [page]);
  const { rows, isWanted } = useMemo(() => chosenRows(suite, address), [find, show, pattern, sort]);
  const pageSize = Math.max(PAGE.fewestRows, Math.floor(PAGE.cells / (suite.rows[0]?.cells.length ?? 1)));
  const [shown, setShown] = useState(pageSize);
  const opened = suite.rows.find(({ task }) => task === address.task);

  // A pattern is chosen above the grid, which may be out of sight.
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    const isLow = heading.current!.getBoundingClientRect().top > 0.6 * innerHeight;
    if (isLow && (pattern !== undefined || show === 'unexplained')) heading.current!.scrollIntoView();
  }, [pattern, show]);

  return (
    <SuiteView suite={suite} links={{ toRun, to: (change) => toFragment({ ...address, ...change }) }}>
      <div class="toolbar">
        <h2 id="tasks" ref={heading}>
          Tasks{' '}
          <small role="status">
            {rows.length < suite.rows.length && `${formatCount(rows.length)} of `}
            {formatCount(suite.rows.length)}
          </small>
        </h2>
        <Controls {...props} />
        {!page.abridged && store.report.runs.length > 0 && <a href="#tab=trace">All runs</a>}
        {!page.abridged && store.report.instructions && <a href="#tab=instructions">Instructions</a>}
      </div>
      <FilterChips {...props} />
      <Highlighted.Provider value={find?.trim() ?? ''}>
        {rows.length > 0 ? (
          <TaskGrid grid={suite} rows={rows.slice(0, shown)} isWanted={isWanted} />
        ) : (
          <p class="card empty">No task matches.</p>
        )}
      </Highlighted.Provider>
      {rows.length > shown && (
        <button class="more-tasks" onClick={() => setShown(2 * shown)}>
          Show {rows.length > 2 * shown ? `${formatCount(shown)} of ` : ''}
          {plural(rows.length - shown, 'more task')}
        </button>
      )}
      {opened && <TaskSheet key={opened.task} row={opened} {...{ suite, page, address, navigate }} />}
    </SuiteView>
  );
}

function Controls({ suite, address, navigate }: Props): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useShortcuts({ '/': () => box.current!.focus() });
  const orders = useMemo(() => [...ordersOf(suite)], [suite]);
  const patterns = [...suite.patterns.ranked, ...suite.patterns.errors];
  return (
    <>
      <div class="search">
        <input
          ref={box}
          type="search"
          aria-label="Search the tasks"
          placeholder="Search tasks, errors and checks"
          value={address.find ?? ''}
          onInput={({ currentTarget }) => navigate({ find: currentTarget.value || undefined }, 'find')}
        />
      </div>
      {patterns.length > 0 && (
        <select
          aria-label="Filter by cause or finding"
          class={address.pattern && 'chosen'}
          value={address.pattern ?? ''}
          onChange={({ currentTarget }) => navigate({ pattern: currentTarget.value || undefined })}
        >
          <option value="">Any cause or finding</option>
          {patterns.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      )}
      <select
        aria-label="Sort the tasks"
        value={address.sort ?? orders[0]![0]}
        onChange={({ currentTarget }) => navigate({ sort: currentTarget.value })}
      >
        {orders.map(([name, { label }]) => (
          <option value={name}>{label}</option>
        ))}
      </select>
    </>
  );
}

function FilterChips({ suite, address, navigate }: Props): JSX.Element {
  const filters = useMemo(
    () =>
      Array.from(filtersOf(suite), ([name, filter]) => ({
        name,
        ...filter,
        count: suite.rows.filter(filter.keeps).length,
      })),
    [suite],
  );
  return (
    <div class="task-filters" role="group" aria-label="Show only the tasks with">
      {filters
        .filter(({ count }) => count > 0)
        .map(({ name, label, look, count }) => (
          <button
            class="chip"
            aria-pressed={address.show === name}
            onClick={() => navigate({ show: address.show === name ? undefined : name })}
          >
            <span class={look && `status is-${look}`}>{label}</span> <small>{formatCount(count)}</small>
          </button>
        ))}
      <small>A result opens its run. A task shows its runs side by side.</small>
    </div>
  );
}

/** A report of its own comes first, since that can be passed on. */
function runLinksOf({ files, abridged }: SuitePage): Links['toRun'] {
  const names = new Map(files);
  return (run) => {
    const file = names.get(run.id);
    return file ?? (abridged ? undefined : `#${anchorOf(run)}`);
  };
}
