// The graph as JSON Canvas 1.0: a card for each fact and file, in columns by distance from the facts.
import type { Document, Edge, GraphAnswer } from '../../instructions/queries/answers.ts';
import { groupBy, unique } from '../../common/collections.ts';
import { plural } from '../../common/units.ts';

const CARD = { width: 420, height: 120 };
const GAP = { x: 240, y: 40 };
/** The format's preset colours. */
const COLOURS = { dead: '1', active: '4', fact: '6' };

interface Card {
  id: string;
  text: string;
  color?: string;
}

export interface Canvas {
  nodes: (Card & { type: 'text'; x: number; y: number; width: number; height: number })[];
  edges: {
    id: string;
    fromNode: string;
    fromSide: 'right';
    toNode: string;
    toSide: 'left';
    label: string;
    color?: string;
  }[];
}

export function graphAsCanvas({ documents, facts, edges: allEdges }: GraphAnswer): Canvas {
  const cards: Card[] = [
    ...facts.map(({ id, label }) => ({ id, text: literal(label), color: COLOURS.fact })),
    ...documents.map(cardOf),
  ];
  const ids = new Set(cards.map(({ id }) => id));
  const edges = allEdges.filter((edge) => ids.has(sourceOf(edge)));
  const columns = columnsOf(
    facts.map(({ id }) => id),
    edges,
  );
  return {
    nodes: [...groupBy(cards, ({ id }) => columns.get(id) ?? 1)].flatMap(([column, inColumn]) =>
      inColumn.map((card, row) => ({
        ...card,
        type: 'text',
        x: column * (CARD.width + GAP.x),
        y: (row - Math.floor(inColumn.length / 2)) * (CARD.height + GAP.y),
        ...CARD,
      })),
    ),
    edges: [...groupBy(edges, (edge) => `${sourceOf(edge)}\0${edge.toPath}`).values()].map((parallel) => ({
      id: parallel[0]!.id,
      fromNode: sourceOf(parallel[0]!),
      fromSide: 'right',
      toNode: parallel[0]!.toPath,
      toSide: 'left',
      label: unique(parallel.map(({ relation, provenance }) => `${relation} (${provenance})`)).join(', '),
      color: parallel.some(({ matched }) => matched) ? COLOURS.active : undefined,
    })),
  };
}

function cardOf({ id, path, kind, tokens, verdict, active, isDead }: Document): Card {
  const color = active ? COLOURS.active : isDead ? COLOURS.dead : undefined;
  return {
    id,
    text: `${literal(path)}\n${literal(verdict.summary)}\n${kind}, ${plural(tokens, 'token')}`,
    color,
  };
}

/** A card's text is Markdown; inside code ticks, a name or a glob can load nothing. */
function literal(text: string): string {
  return `\`${text.replace(/[`\n]/g, ' ')}\``;
}

function columnsOf(facts: string[], edges: Edge[]): Map<string, number> {
  const leaving = groupBy(edges, sourceOf);
  const columns = new Map(facts.map((id) => [id, 0]));
  for (const [id, column] of columns) {
    for (const { toPath } of leaving.get(id) ?? []) if (!columns.has(toPath)) columns.set(toPath, column + 1);
  }
  return columns;
}

function sourceOf({ from, fromPath }: Edge): string {
  return fromPath ?? from;
}
