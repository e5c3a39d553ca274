// Compares what each agent gets from two snapshots. Lines are known by number: masking gives them their text.
import { groupBy, sum, unique } from '../../common/collections.ts';
import type { Audience, LoadChange, InstructionDiff, TokenTotal } from '../../model/instruction-diff.ts';
import type { AgentName, Context, Diagnostic, Snapshot } from '../../model/snapshot.ts';
import { compareText } from '../../report/order.ts';
import { AGENT_NAMES } from '../agent-names.ts';
import { agentsInUse } from '../agents/in-use.ts';
import { contextFrom } from '../context.ts';
import { viewsByFolder, type FolderView } from '../diagnostics/folder-views.ts';
import { isOwn, surveyProject, viewOf, type CheckedProject } from '../diagnostics/project.ts';
import { folderOf, scopeOf } from '../paths.ts';
import { estimateTokens } from '../queries/documents.ts';
import { resolve } from '../resolve.ts';
import { effectFinder, type Effect } from './file-change.ts';
import { findRenames } from './renames.ts';

const ORDER: LoadChange['change'][] = ['stops', 'cut', 'starts', 'rescoped', 'edited', 'renamed'];

export interface Side {
  snapshot: Snapshot;
  paths: readonly string[];
  findings: Diagnostic[];
}

/** One agent, started in one folder, on both sides. */
interface Launches {
  agent: AgentName;
  workdir: string;
  views: [before: FolderView, after: FolderView];
}

type Projects = [before: CheckedProject, after: CheckedProject];
type Found = Effect & Pick<Launches, 'agent' | 'workdir'> & { path: string; key: string };

export function compareSides(
  before: Side,
  after: Side,
  given: Partial<Context>,
): Omit<InstructionDiff, 'before' | 'after'> {
  const inUse = given.agent
    ? [given.agent]
    : [before, after].flatMap(({ snapshot }) => agentsInUse(snapshot));
  const agents = AGENT_NAMES.filter((agent) => inUse.includes(agent));
  const projects: Projects = [
    surveyProject(before.snapshot, before.paths),
    surveyProject(after.snapshot, after.paths),
  ];
  const launches = agents.map((agent) => launchesOf(projects, agent, given));
  const renames = findRenames(before, after);
  const found = launches.flatMap((each) => effectsIn(each, projects, renames));
  return {
    agents,
    files: groupFiles(found, renames),
    totals: groupTotals(launches.flatMap((each) => totalsIn(each, projects))),
    findings: {
      added: lacking(after.findings, before.findings, renames),
      resolved: lacking(before.findings, after.findings, renames),
    },
  };
}

/** The context given, or else the root and each folder with a file of its own; parents first. */
function launchesOf(projects: Projects, agent: AgentName, given: Partial<Context>): Launches[] {
  const folders = projects.flatMap(({ documents }) =>
    [...documents.values()].flat().flatMap(({ isEntry, path, foundAs = path }) => {
      return isEntry && isOwn(foundAs) ? scopeOf(foundAs) : [];
    }),
  );
  const context = contextFrom(given, agent);
  const viewsOf = (project: CheckedProject): FolderView[] => {
    const whole = { ...viewOf(resolve(project.snapshot, context)), workdir: context.workdir };
    if (given.workdir || given.target || given.command) return [whole];
    return [whole, ...viewsByFolder(project, agent, folders).slice(1)];
  };
  const [before, after] = [viewsOf(projects[0]), viewsOf(projects[1])];
  return before.map((view, index) => ({ agent, workdir: view.workdir, views: [view, after[index]!] }));
}

/** Of one agent. What a folder shares with one above it is left out. */
function effectsIn(launches: readonly Launches[], projects: Projects, renames: Map<string, string>): Found[] {
  const effectOf = effectFinder();
  const newPaths = new Map([...renames].map(([to, from]) => [from, to]));
  const keyOf = new WeakMap<Effect, string>();
  const keysIn = new Map<string, Set<string>>();
  return launches.flatMap(({ agent, workdir, views: [before, after] }) => {
    const keys = new Set<string>();
    const above = foldersAbove(workdir).flatMap((folder) => keysIn.get(folder) ?? []);
    keysIn.set(workdir, keys);
    const oldPaths = [...before.documents.keys()].map((path) => newPaths.get(path) ?? path);
    return unique([...oldPaths, ...after.documents.keys()]).flatMap((path) => {
      const oldPath = renames.get(path) ?? path;
      const effect = effectOf(
        { agent, file: projects[0].files.get(oldPath), document: before.documents.get(oldPath) },
        { agent, file: projects[1].files.get(path), document: after.documents.get(path) },
      );
      if (!effect) return [];
      if (!keyOf.has(effect)) keyOf.set(effect, JSON.stringify([path, effect.change, effect.lines]));
      const key = keyOf.get(effect)!;
      keys.add(key);
      return above.some((known) => known.has(key)) ? [] : { ...effect, agent, workdir, path, key };
    });
  });
}

function groupFiles(found: readonly Found[], renames: Map<string, string>): LoadChange[] {
  return [...groupBy(found, ({ key }) => key).values()]
    .map((alike): LoadChange => {
      const [{ path, change, lines }] = alike;
      return { path, renamedFrom: renames.get(path), change, audiences: audiencesOf(alike), lines };
    })
    .sort((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change) || compareText(a.path, b.path));
}

function audiencesOf(found: readonly Found[]): Audience[] {
  const ofOneAgent = groupBy(found, ({ agent, before, after, reason, fix, tokens }) =>
    JSON.stringify([agent, before, after, reason, fix, tokens]),
  );
  return joinAgents(
    [...ofOneAgent.values()].map((alike) => {
      const [{ agent, before, after, reason, fix, tokens }] = alike;
      const workdirs = alike.map(({ workdir }) => workdir);
      return { agents: [agent], workdirs, before, after, reason, fix, tokens };
    }),
  );
}

/** Of one agent. */
function totalsIn(launches: readonly Launches[], projects: Projects): TokenTotal[] {
  const totalFor = new Map<string, TokenTotal>();
  const growthOf = ({ tokens }: Pick<TokenTotal, 'tokens'>): number => tokens.after - tokens.before;
  for (const { agent, workdir, views } of launches) {
    const tokens = { before: tokensSent(views[0], projects[0]), after: tokensSent(views[1], projects[1]) };
    const [above] = foldersAbove(workdir).flatMap((folder) => totalFor.get(folder) ?? []);
    const isAlike = above && growthOf(above) === growthOf({ tokens });
    if (isAlike) above.alsoIn.push(workdir);
    totalFor.set(workdir, isAlike ? above : { agents: [agent], workdir, tokens, alsoIn: [] });
  }
  return unique(totalFor.values()).filter((total) => growthOf(total) !== 0);
}

function tokensSent({ documents }: FolderView, { files }: CheckedProject): number {
  const sent = [...documents.values()].filter(({ active }) => active);
  return sum(sent.map((document) => estimateTokens(files.get(document.path)!, document)));
}

function groupTotals(totals: readonly TokenTotal[]): TokenTotal[] {
  const depthOf = ({ workdir }: TokenTotal): number => foldersAbove(workdir).length;
  return joinAgents(totals).sort((a, b) => depthOf(a) - depthOf(b) || compareText(a.workdir, b.workdir));
}

function joinAgents<Item extends { agents: AgentName[] }>(items: readonly Item[]): Item[] {
  const groups = groupBy(items, ({ agents, ...rest }) => JSON.stringify(rest));
  return [...groups.values()].map((alike) => ({
    ...alike[0],
    agents: alike.flatMap(({ agents }) => agents),
  }));
}

/** The nearest first. */
function foldersAbove(folder: string): string[] {
  return folder === '.' ? [] : [folderOf(folder), ...foldersAbove(folderOf(folder))];
}

/** A finding stays the same one when its file is renamed, or its line numbers and sizes move. */
function lacking(
  findings: readonly Diagnostic[],
  others: readonly Diagnostic[],
  renames: Map<string, string>,
): Diagnostic[] {
  const keyOf = ({ code, path, message }: Diagnostic): string =>
    [code, renames.get(path) ?? path, message.replace(/(?<=[ :])\d[\d,]*\b(?![\w./-]*\w)/g, '')].join('\n');
  const unpaired = groupBy(others, keyOf);
  return findings.filter((finding) => !unpaired.get(keyOf(finding))?.pop());
}
