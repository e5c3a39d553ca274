import type { FunctionComponent, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { RunVerdict } from '../../components/verdict/RunVerdict.tsx';
import type { Run } from '../../model/report.ts';
import type { SuitePage } from '../../model/suite.ts';
import { overviewOf } from '../../suite/summary/index.ts';
import { SUITE_FIELDS, toFragment, type Address, type Navigate } from '../address.ts';
import { AboveRun } from '../shell/above-run.ts';
import type { RootProps } from '../start.tsx';
import { Suite } from './Suite.tsx';

/** On a page that opens on its suite, `Runs` is shown once the address names something of it. */
export function withSuite(Runs: FunctionComponent<RootProps>): FunctionComponent<RootProps> {
  return function SuiteOrRuns(props) {
    const plain = useMemo(() => document.getElementById('suite'), []);
    return plain ? <Parts {...props} Runs={Runs} plain={plain} /> : <Runs {...props} />;
  };
}

function Parts({
  Runs,
  plain,
  ...props
}: RootProps & { Runs: FunctionComponent<RootProps>; plain: HTMLElement }): JSX.Element {
  const { store, address } = props;
  const { report } = store;
  const page = useMemo(() => JSON.parse(plain.dataset.page!) as SuitePage, []);
  const suite = useMemo(() => overviewOf(report), []);
  const isInSuite = page.abridged !== undefined || !namesRuns(address);
  const left = useRef({ address: {}, scroll: 0 });
  if (isInSuite) left.current.address = address;

  useLayoutEffect(() => plain.remove(), []);
  useLayoutEffect(() => {
    scrollTo(0, isInSuite ? left.current.scroll : 0);
    if (!isInSuite) return undefined;
    // At the click, since the page is shorter once the run is drawn.
    const remember = (): void => void (left.current.scroll = scrollY);
    addEventListener('click', remember);
    return () => removeEventListener('click', remember);
  }, [isInSuite]);

  // Clearing a search or a filter there must not lead back here.
  const navigate: Navigate = (change, series) =>
    props.navigate({ tab: address.tab ?? 'trace', ...change }, series);
  const verdictOn = (run: Run): JSX.Element => {
    const own = report.sources.filter(({ path }) => run.sources.includes(path));
    const complete = own.every(({ problems }) => problems.length === 0);
    return (
      <RunVerdict
        report={{ ...report, runs: [run], sources: own, complete, baseline: undefined }}
        run={run}
        isOneOfSuite
      />
    );
  };
  if (isInSuite) return <Suite {...props} suite={suite} page={page} />;
  return (
    <AboveRun.Provider value={verdictOn}>
      <a class="back-to-suite" href={toFragment(left.current.address)}>
        ← All tasks
      </a>
      <Runs {...props} navigate={navigate} />
    </AboveRun.Provider>
  );
}

function namesRuns(address: Address): boolean {
  const own: readonly string[] = SUITE_FIELDS;
  return Object.entries(address).some(([field, value]) => value !== undefined && !own.includes(field));
}
