import type { JSX } from 'preact';
import type {
  PathFilter,
  Paths,
  Root,
  RootPath,
  TraceAnswer,
} from '../../../instructions/queries/answers.ts';
import type { Provenance } from '../../../instructions/resolution.ts';
import { groupBy, unique } from '../../../common/collections.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { Paged } from '../../shared/Paged.tsx';
import { useDebugger } from '../state.ts';
import { ChainStep } from './ChainStep.tsx';
import { FileLink } from './links.tsx';
import { Activity, ProvenanceMark } from './labels.tsx';

const FILTERS: Record<PathFilter, string> = { all: 'All paths', active: 'Active only', shortest: 'Shortest' };

export function PathFilters(): JSX.Element {
  const { pathFilter, navigate } = useDebugger();
  return (
    <div class="tabs" role="group" aria-label="Paths to show">
      {Object.entries(FILTERS).map(([filter, label]) => (
        <button aria-pressed={filter === pathFilter} onClick={() => navigate({ paths: filter })}>
          {label}
        </button>
      ))}
    </div>
  );
}

export function describeCounts(
  roots: number,
  { pathCount, activePathCount, countsAreLowerBounds }: Paths,
): string {
  const paths = (countsAreLowerBounds ? 'at least ' : '') + plural(pathCount, 'path');
  return `${plural(roots, 'root')}, ${paths}, ${formatCount(activePathCount)} active`;
}

export function structuralRootsOf({ roots }: TraceAnswer): Root[] {
  return roots.filter((root) => root.class === 'structural');
}

/** Every entry file that reaches the subject, each with its paths unless they are folded. */
export function RootPaths({ trace, isFolded }: { trace: TraceAnswer; isFolded?: boolean }): JSX.Element {
  const { graphIndex, pathFilter } = useDebugger();
  const weightOf = ({ id, active }: Root): number =>
    Number(active) + Number(graphIndex.documents.get(id)?.active);
  const pathsByRoot = groupBy(trace.paths, (path) => path.structuralRoot);
  const roots = structuralRootsOf(trace)
    .filter((root) => pathsByRoot.has(root.id))
    .sort((a, b) => weightOf(b) - weightOf(a));
  if (roots.length === 0) {
    return (
      <p class="aside">
        {pathFilter === 'active'
          ? 'No path is active in this context.'
          : 'No entry file of any agent leads here.'}
      </p>
    );
  }
  return (
    <>
      {trace.pathsCappedAt !== undefined && !isFolded && (
        <p class="aside path-cap">
          The list is capped at {plural(trace.pathsCappedAt, 'path')}. Every root is shown, with its shortest
          path and its true count.
        </p>
      )}
      <Paged class="roots" items={roots} pageSize={isFolded ? 4 : 50}>
        {(root) => (
          <li key={root.id} class="root">
            <p class="root-head">
              <small>Root</small> <FileLink path={root.id} />{' '}
              <Activity isActive={root.active} otherwise="no active path" />{' '}
              {isFolded &&
                provenancesOf(pathsByRoot.get(root.id)![0]!).map((each) => <ProvenanceMark of={each} />)}{' '}
              <small>{plural(root.pathCount, 'path')}</small>
            </p>
            {!isFolded && (
              <Paged class="root-paths" items={pathsByRoot.get(root.id)!} pageSize={5}>
                {(path) => <Chain path={path} isAlone={root.pathCount === 1} />}
              </Paged>
            )}
          </li>
        )}
      </Paged>
    </>
  );
}

function provenancesOf({ edges }: RootPath): Provenance[] {
  return unique(edges.map((edge) => edge.provenance));
}

function Chain({ path, isAlone }: { path: RootPath; isAlone: boolean }): JSX.Element {
  return (
    <li class="root-path">
      {!isAlone && (
        <p class="path-head">
          <Activity isActive={path.active} otherwise="not active" />{' '}
          {path.shortest && <span class="tag">shortest</span>}
        </p>
      )}
      <ol class="chain">
        {path.edges.map((edge) => (
          <ChainStep edge={edge} />
        ))}
      </ol>
    </li>
  );
}
