import { groupBy } from '../../common/collections.ts';
import type { AgentName, Context, InstructionFile } from '../../model/snapshot.ts';
import { listWords } from '../../common/units.ts';
import { AGENTS } from '../agents/index.ts';
import type { ResolvedDocument, Verdict } from '../resolution.ts';
import type { Document, Edge } from './answers.ts';
import type { Catalog } from './catalog.ts';

const BYTES_PER_TOKEN = 4;
const MOVE_IT = 'If the text must apply, move it into a file that the agent loads.';

/** One agent's view of a file. */
interface Sighting extends ResolvedDocument {
  agent: AgentName;
}

/** Every file of the snapshot: the agent's own candidates in their order, then the rest by path. */
export function documentsIn(
  catalog: Catalog,
  context: Context,
  stepsInto: Map<string, Edge[]>,
  dead: Set<string>,
): Document[] {
  const sightings = groupBy(
    catalog
      .resolveForAll(context)
      .flatMap(({ context: { agent }, documents }) => documents.map((document) => ({ ...document, agent }))),
    ({ path }) => path,
  );
  const candidates = catalog.resolve(context).documents;
  const ownPaths = candidates.map(({ path }) => path);
  const sentPaths = new Set(candidates.filter(({ active }) => active).map(({ path }) => path));
  const unread = unreadImports(catalog, context.agent, sentPaths);
  let sent = 0;
  return [...new Set([...ownPaths, ...catalog.files.keys()])].flatMap((path): Document[] => {
    const file = catalog.files.get(path);
    if (!file) return [];
    const seen = sightings.get(path) ?? [];
    const own = seen.find(({ agent }) => agent === context.agent);
    const steps = stepsInto.get(path) ?? [];
    return [
      {
        id: path,
        path,
        title: catalog.outline(path).title,
        kind: (own ?? seen.find(({ isEntry }) => isEntry))?.kind ?? 'referenced',
        agents: seen.map(({ agent }) => agent),
        discovery:
          seen[0]?.discovery ?? (steps.length > 0 ? 'linked from another file' : 'lies in the project'),
        foundAs: own?.foundAs,
        state: own?.state ?? 'never',
        active: own?.active ?? false,
        rank: own?.active ? ++sent : undefined,
        verdict: (own && verdictOfOwn(own)) ?? unread.get(path) ?? verdictOfStranger(seen, steps, sentPaths),
        bytes: file.bytes,
        tokens: estimateTokens(file, own),
        isDead: dead.has(path) && !own?.active,
        withheld: file.text === undefined ? file.privacy : undefined,
      },
    ];
  });
}

function verdictOfOwn({ verdict, foundAs }: ResolvedDocument): Verdict {
  return foundAs ? { ...verdict, reason: `${foundAs} leads to it by a symlink. ${verdict.reason}` } : verdict;
}

export function estimateTokens({ bytes }: InstructionFile, own?: ResolvedDocument): number {
  const whole = bytes - (own?.bytesStripped ?? 0);
  const size = own?.active ? (own.bytesSent ?? whole) * (own.timesSent ?? 1) : whole;
  return Math.ceil(size / BYTES_PER_TOKEN);
}

/** By the file that was meant: an `@path` in sent text that is no import to this agent. It names no agent, as below. */
function unreadImports(catalog: Catalog, agent: AgentName, sentPaths: Set<string>): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>();
  for (const path of sentPaths) {
    for (const found of catalog.files.get(path)?.imports ?? []) {
      const isOwn = found.agent === agent;
      const wanted = isOwn ? found.meant : found.target;
      // Cursor's syntax is not documented closely enough to call a spelling wrong.
      if (wanted === undefined || (isOwn && agent === 'cursor') || (!isOwn && verdicts.has(wanted))) continue;
      verdicts.set(wanted, {
        summary: 'Never sent',
        reason: `${path}:${found.line} names it with an @, which this agent does not read as an import there.`,
        fix: isOwn ? 'Respell the import as "instructions check" says.' : MOVE_IT,
      });
    }
  }
  return verdicts;
}

/** For a file that is none of this agent's candidates. It names no agent, so that a terminal can say it once for several. */
function verdictOfStranger(seen: Sighting[], steps: Edge[], sentPaths: Set<string>): Verdict {
  const summary = 'Never sent';
  const readers = seen
    .filter(({ state }) => !['never', 'uncertain'].includes(state))
    .map(({ agent }) => AGENTS[agent].label);
  const links = steps.filter(({ relation }) => relation === 'references');
  // Whoever links a file from text that is sent has likely taken the link for an import.
  const sentLink = links.find(({ fromPath }) => sentPaths.has(fromPath!));
  if (readers.length > 0 && !sentLink) {
    const fix = 'If the text is meant for this agent too, put it in a file that this agent loads.';
    return { summary, reason: `The file is for ${listWords(readers)}.`, fix };
  }
  const link = sentLink ?? links[0];
  if (link) {
    return {
      summary,
      reason: `${link.fromPath}:${link.line} points to it, but a link or a path in prose loads nothing.`,
      fix: MOVE_IT,
    };
  }
  const reason =
    seen.length > 0
      ? 'This agent does not look for the file.'
      : 'No agent looks for the file, and no instruction file imports it or links to it.';
  return { summary, reason, fix: MOVE_IT };
}
