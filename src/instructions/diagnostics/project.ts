// What the checks share: the snapshot indexed, and each agent's view of it.
import { groupBy } from '../../common/collections.ts';
import type { AgentName, InstructionFile, Snapshot } from '../../model/snapshot.ts';
import { AGENT_NAMES } from '../agent-names.ts';
import { agentsInUse } from '../agents/in-use.ts';
import { isInProject, isMarkdown } from '../paths.ts';
import type { Link, Resolution, ResolvedDocument } from '../resolution.ts';
import { resolve } from '../resolve.ts';
import { PathIndex } from './path-index.ts';

const FOREIGN =
  /(?:^|\/)(?:node_modules|vendor|third[-_]party|site-packages|\.?venv|_*fixtures_*|testdata|\.?worktrees)\//;

export interface View {
  agent: AgentName;
  documents: Map<string, ResolvedDocument>;
  links: Link[];
}

export interface CheckedProject {
  snapshot: Snapshot;
  /** The snapshot's `.git` is made up, since the root has none. */
  assumesGit: boolean;
  paths: readonly string[];
  tree: PathIndex;
  files: Map<string, InstructionFile>;
  /** Of each agent in use, started in the root unless a check is given others. */
  views: View[];
  /** What all agents, in use or not, make of each file from the root. */
  documents: Map<string, ResolvedDocument[]>;
  /** Files that some agent would find if it started elsewhere. */
  outOfReach: Set<string>;
  /** The project's instruction files, and the Markdown that they point to. */
  proseFiles: InstructionFile[];
}

/** Dependencies, test data and other checkouts hold instruction files that are not the project's to mend. */
export const isForeign = (path: string): boolean => FOREIGN.test(path);

export const isOwn = (path: string): boolean => isInProject(path) && !isForeign(path);

export function viewOf({ context, documents, links }: Resolution): View {
  return { agent: context.agent, documents: new Map(documents.map((one) => [one.path, one])), links };
}

export function surveyProject(read: Snapshot, paths: readonly string[], agent?: AgentName): CheckedProject {
  const snapshot = asRepository(read);
  const all = AGENT_NAMES.map((name) => viewOf(resolve(snapshot, { agent: name, workdir: '.' })));
  const inUse = agent ? [agent] : agentsInUse(snapshot);
  const documents = groupBy(
    all.flatMap((view) => [...view.documents.values()]),
    ({ path }) => path,
  );
  const scoped = all.flatMap(({ links }) =>
    links.filter(({ relation, matched }) => relation === 'scopes' && !matched),
  );
  const entries = snapshot.files.filter(({ path }) => documents.has(path) && isOwn(path));
  const linked = new Set(entries.flatMap(({ references }) => references.map(({ target }) => target)));
  return {
    snapshot,
    assumesGit: snapshot !== read,
    paths,
    tree: new PathIndex(new Set([...paths, ...snapshot.symlinks.map(({ path }) => path)])),
    files: new Map(snapshot.files.map((file) => [file.path, file])),
    views: all.filter((view) => inUse.includes(view.agent)),
    documents,
    outOfReach: new Set(scoped.map(({ to }) => to)),
    proseFiles: snapshot.files.filter(
      ({ path }) => (documents.has(path) || linked.has(path)) && isOwn(path) && isMarkdown(path),
    ),
  };
}

/** An archive or a container image has no .git, but the checkouts that people work in do. */
export function asRepository(snapshot: Snapshot): Snapshot {
  const hasRoot = snapshot.rootMarkers.some((marker) => !marker.includes('/') || !isInProject(marker));
  return hasRoot ? snapshot : { ...snapshot, rootMarkers: ['.git', ...snapshot.rootMarkers] };
}
