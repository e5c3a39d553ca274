// Agents concatenate prose, so an override between sections is only ever inferred.
import { groupBy } from '../../common/collections.ts';
import type { Context } from '../../model/snapshot.ts';
import { AGENTS } from '../agents/index.ts';
import { scopeOf } from '../paths.ts';
import type { Resolution } from '../resolution.ts';
import type { Edge, Span } from './answers.ts';
import { shortHash } from './hash.ts';

/** As a file's first heading, these name the file and not a topic. */
const GENERIC_TITLE =
  /^(?:(?:project|repo|repository|agents?|claude|code|codex|gemini|cursor|copilot|ai|development|general|local|override|md|instructions|guidelines|guide|rules|notes|memory|context|overview|readme|for)\b[ .]*)+$/i;

/** An edge from each heading to the same heading in every farther active file. */
export function sectionOverrides(resolution: Resolution, spansOf: (path: string) => Span[]): Edge[] {
  const nearness = nearnessOfActiveFiles(resolution);
  const headings = [...nearness.keys()].flatMap((path) =>
    spansOf(path)
      .filter(({ kind }) => kind === 'heading')
      .filter(
        (span, index) => span.active && topicOf(span) && !(index === 0 && GENERIC_TITLE.test(topicOf(span))),
      ),
  );
  return [...groupBy(headings, topicOf).values()].flatMap((alike) => {
    const firstOfEachFile = [...groupBy(alike, ({ path }) => path).values()].map(([first]) => first!);
    return firstOfEachFile.flatMap((nearer) =>
      firstOfEachFile
        .filter((farther) => nearness.get(farther.path)! < nearness.get(nearer.path)!)
        .map((farther) => overrideEdge(nearer, farther, resolution.context)),
    );
  });
}

function topicOf({ headings }: Span): string {
  return headings.at(-1)?.toLowerCase() ?? '';
}

/** An imported file is as near as the file that brought it in. A command is a task, and no layer of the cascade. */
function nearnessOfActiveFiles({ documents, links }: Resolution): Map<string, number> {
  const imports = groupBy(
    links.filter(({ relation, matched }) => relation === 'includes' && matched),
    ({ from }) => ('path' in from ? from.path : ''),
  );
  const nearness = new Map(
    documents
      .filter(({ active, isEntry, command }) => active && isEntry && command === undefined)
      .map(({ path, foundAs }) => [path, nearnessOf(foundAs ?? path)]),
  );
  for (const [path, value] of nearness) {
    for (const { to } of imports.get(path) ?? []) if (!nearness.has(to)) nearness.set(to, value);
  }
  return nearness;
}

function nearnessOf(path: string): number {
  if (path.startsWith('~/')) return -Infinity;
  const folders = scopeOf(path)
    .split('/')
    .filter((name) => name !== '.');
  const depth = folders[0] === '..' ? -folders.length : folders.length;
  return path.endsWith('.local.md') ? depth + 0.5 : depth;
}

function overrideEdge(nearer: Span, farther: Span, { agent }: Context): Edge {
  const { label, checkedVersion } = AGENTS[agent];
  return {
    id: shortHash(nearer.id, farther.id, 'overrides'),
    from: nearer.id,
    fromPath: nearer.path,
    line: nearer.lineStart,
    to: farther.id,
    toPath: farther.path,
    relation: 'overrides',
    condition: `same heading "${nearer.headings.at(-1)}"`,
    matched: true,
    provenance: 'inferred',
    detail: `${nearer.path} is nearer than ${farther.path} and has a section with the same heading. Both texts still reach the model (${label}, ${checkedVersion}).`,
    agents: [agent],
  };
}
