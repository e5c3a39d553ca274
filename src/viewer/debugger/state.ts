import { createContext } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { AGENT_NAMES } from '../../instructions/agent-names.ts';
import { contextFrom } from '../../instructions/context.ts';
import { asRepository } from '../../instructions/diagnostics/project.ts';
import { normaliseTyped } from '../../instructions/paths.ts';
import {
  PATH_FILTERS,
  type Document,
  type Edge,
  type PathFilter,
  type Queries,
} from '../../instructions/queries/answers.ts';
import { createQueries } from '../../instructions/queries/index.ts';
import type { History } from '../../instructions/session/history.ts';
import { leadingRun } from '../../report/outcome.ts';
import type { Run } from '../../model/report.ts';
import type { Context, Instructions } from '../../model/snapshot.ts';
import type { Address, Navigate } from '../address.ts';
import { historyOf } from '../session/sessions.ts';
import { knownFolders } from './context-doubts.ts';
import { GraphIndex } from './graph-index.ts';

export const MODES = ['effective', 'trace', 'search', 'graph', 'source', 'diagnostics'] as const;
export type Mode = (typeof MODES)[number];

/** What the reader is asking: the address with its defaults filled in, and the means to answer it. */
export interface DebuggerState {
  instructions: Instructions;
  queries: Queries;
  /** The selected run, and its history where it is a coding agent's. */
  run?: Run;
  history?: History;
  /** What a field of the context holds unless the address gives it. */
  defaults: Context;
  context: Context;
  /** Why the address's context could not be used. The report's own stands in. */
  contextProblem?: string;
  /** The folders that the report knows of. */
  folders: ReadonlySet<string>;
  graphIndex: GraphIndex;
  address: Address;
  navigate: Navigate;
  mode: Mode;
  document?: Document;
  line?: number;
  edge?: Edge;
  isActiveOnly: boolean;
  pathFilter: PathFilter;
}

export const DebuggerContext = createContext<DebuggerState | undefined>(undefined);

export function useDebugger(): DebuggerState {
  return useContext(DebuggerContext)!;
}

export function useDebuggerState(
  instructions: Instructions,
  runs: readonly Run[],
  address: Address,
  navigate: Navigate,
): DebuggerState {
  const { run, defaults } = useMemo(
    () => readSession(address.session, runs, instructions.context),
    [instructions, runs, address.session],
  );
  const history = historyOf(run, instructions.snapshot);
  const queries = useMemo(
    () => createQueries(address.git ? asRepository(instructions.snapshot) : instructions.snapshot, history),
    [instructions, history, address.git],
  );
  const folders = useMemo(() => knownFolders(instructions.snapshot), [instructions]);
  const { context, contextProblem } = useMemo(
    () => readContext(address, defaults, folders),
    [folders, JSON.stringify(defaults), address.agent, address.workdir, address.target, address.command],
  );
  const graphIndex = useMemo(
    () => new GraphIndex(queries.graph(context), instructions.snapshot),
    [queries, context],
  );
  const isActiveOnly = address.active === 'only';
  return {
    ...{ run, history, defaults, folders },
    ...{ instructions, queries, context, contextProblem, graphIndex, address, navigate, isActiveOnly },
    mode: MODES.find((mode) => mode === address.mode) ?? 'effective',
    document: graphIndex.documents.get(address.file ?? ''),
    line: /^[1-9]\d*$/.test(address.line ?? '') ? Number(address.line) : undefined,
    edge: graphIndex.edges.get(address.edge ?? ''),
    pathFilter: PATH_FILTERS.find((filter) => filter === address.paths) ?? (isActiveOnly ? 'active' : 'all'),
  };
}

/** The change of address that selects a file, or a line of it. */
export function addressOfFile(path: string | undefined, line?: number): Address {
  return { file: path, line: line?.toString(), edge: undefined };
}

export function leadingSession(runs: readonly Run[]): Run | undefined {
  return leadingRun(runs.filter(({ session }) => session));
}

/** With no session in the address, the leading one is selected, and the report's own context stands. */
function readSession(
  id: string | undefined,
  runs: readonly Run[],
  own: Context,
): Pick<DebuggerState, 'run' | 'defaults'> {
  if (id === undefined) return { run: leadingSession(runs), defaults: own };
  const run = runs.find((each) => each.id === id);
  const { agent, workdir } = run?.session ?? own;
  return { run, defaults: { ...own, agent, workdir } };
}

function readContext(
  address: Address,
  defaults: Context,
  folders: ReadonlySet<string>,
): Pick<DebuggerState, 'context' | 'contextProblem'> {
  const agent = AGENT_NAMES.find((name) => name === address.agent) ?? defaults.agent;
  const [workdir, target, command] = (['workdir', 'target', 'command'] as const).map(
    (field) => (address[field] ?? defaults[field]) || undefined,
  );
  try {
    const slash = target && folders.has(normaliseTyped(target)) ? '/' : '';
    return { context: contextFrom({ agent, workdir, target: target && target + slash, command }, agent) };
  } catch (error) {
    return { context: { ...defaults, agent }, contextProblem: (error as Error).message };
  }
}
