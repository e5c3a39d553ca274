import { unique } from '../../common/collections.ts';
import type { Edge, Span } from './answers.ts';
import type { Scene } from './scene.ts';

export interface Precedence {
  wins: Edge[];
  losses: Edge[];
}

/** The overrides of a whole file, or those that concern one span: of its file, and of the sections that hold it. */
export function precedenceOf(scene: Scene, path: string, span?: Span): Precedence {
  const sections = span && scene.catalog.outline(path).sections.get(span.id);
  const concerns = (edge: Edge, end: string): boolean =>
    !sections || isBetweenFiles(edge) || sections.includes(end);
  const { from, into } = scene.overrides;
  return {
    wins: (from.get(path) ?? []).filter((edge) => concerns(edge, edge.from)),
    losses: (into.get(path) ?? []).filter((edge) => concerns(edge, edge.to)),
  };
}

/** What it overrides and what overrides it in this context. A section goes by its heading, a file by its first span. */
export function rivalsOf(
  scene: Scene,
  { wins, losses }: Precedence,
): { overrides: Span[]; overriddenBy: Span[] } {
  const spanAt = (id: string, path = id): Span[] => {
    const spans = scene.documents.has(path) ? scene.spansOf(path) : [];
    return id === path ? spans.slice(0, 1) : spans.filter((span) => span.id === id);
  };
  return {
    overrides: unique(wins.flatMap(({ matched, to, toPath }) => (matched ? spanAt(to, toPath) : []))),
    overriddenBy: unique(
      losses.flatMap(({ matched, from, fromPath }) => (matched ? spanAt(from, fromPath) : [])),
    ),
  };
}

function isBetweenFiles({ to, toPath }: Edge): boolean {
  return to === toPath;
}
