import type { AgentName, Context, InstructionFile } from '../../model/snapshot.ts';
import { listWords } from '../../model/units.ts';
import { AGENTS } from '../agents/index.ts';
import type { ResolvedDocument, Verdict } from '../resolution.ts';
import type { Document, Edge } from './answers.ts';
import type { Catalog } from './catalog.ts';
import { groupBy } from './collections.ts';

const BYTES_PER_TOKEN = 4;
const NEVER_SENT = 'Never sent';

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
  const ownPaths = catalog.resolve(context).documents.map(({ path }) => path);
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
        state: own?.state ?? 'never',
        active: own?.active ?? false,
        rank: own?.active ? ++sent : undefined,
        verdict: own?.verdict ?? verdictOfStranger(context.agent, seen, steps),
        bytes: file.bytes,
        tokens: estimateTokens(file, own),
        isDead: dead.has(path) && !own?.active,
        withheld: file.text === undefined ? file.privacy : undefined,
      },
    ];
  });
}

function estimateTokens({ bytes }: InstructionFile, own?: ResolvedDocument): number {
  const size = own?.active ? (own.bytesSent ?? bytes) * (own.timesSent ?? 1) : bytes;
  return Math.ceil(size / BYTES_PER_TOKEN);
}

/** For a file that is none of this agent's candidates. */
function verdictOfStranger(agent: AgentName, seen: Sighting[], steps: Edge[]): Verdict {
  const { label } = AGENTS[agent];
  const fix = `Move the text that must apply into a file that ${label} loads.`;
  const readers = seen.filter(({ state }) => state !== 'never').map((other) => AGENTS[other.agent].label);
  if (readers.length > 0) {
    return {
      summary: NEVER_SENT,
      reason: `${label} does not read this file; it is for ${listWords(readers)}.`,
      fix,
    };
  }
  const link = steps.find(({ relation }) => relation === 'references');
  if (link) {
    return {
      summary: NEVER_SENT,
      reason: `${link.fromPath}:${link.line} points to it, but a link or a path in prose loads nothing.`,
      fix,
    };
  }
  const reason =
    seen.length > 0
      ? `${label} does not look for this file.`
      : 'No agent looks for this file, and no instruction file imports it or links to it.';
  return { summary: NEVER_SENT, reason, fix };
}
