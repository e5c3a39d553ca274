import type { ComponentChildren, JSX } from 'preact';
import { plural } from '../../common/units.ts';
import { worstRowsFirst, type Overview } from '../../suite/summary/index.ts';
import { SuiteLinks, type Links } from './links.tsx';
import { Nights } from './Nights.tsx';
import { Patterns } from './Patterns.tsx';
import { TaskGrid } from './TaskGrid.tsx';
import { Variants } from './Variants.tsx';

/** The plain page stays small however large the suite is. */
const PLAIN_CELLS = 200;

interface Props {
  suite: Overview;
  links: Links;
  /** The viewer's own grid. */
  children?: ComponentChildren;
}

export function SuiteView({ suite, links, children }: Props): JSX.Element {
  return (
    <SuiteLinks.Provider value={links}>
      <div class="panels">
        <Variants grid={suite} />
        <Nights grid={suite} />
        <Patterns suite={suite} />
      </div>
      <section class="tasks" aria-labelledby="tasks">
        {children ?? <PlainGrid suite={suite} />}
      </section>
    </SuiteLinks.Provider>
  );
}

function PlainGrid({ suite }: { suite: Overview }): JSX.Element {
  let room = PLAIN_CELLS;
  const rows = worstRowsFirst(suite.rows).filter(
    ({ cells }, index) => (room -= cells.length) >= 0 || index === 0,
  );
  return (
    <>
      <h2 id="tasks">Tasks, worst first</h2>
      <TaskGrid grid={suite} rows={rows} />
      {rows.length < suite.rows.length && (
        <p class="absent">
          {plural(suite.rows.length - rows.length, 'more task')} not shown without scripts.
        </p>
      )}
    </>
  );
}
