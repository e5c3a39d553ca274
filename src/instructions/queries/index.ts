import { oncePerKey } from '../../common/collections.ts';
import type { Context, Snapshot } from '../../model/snapshot.ts';
import { agentsInUse } from '../agents/in-use.ts';
import type { History } from '../session/history.ts';
import type { GraphAnswer, Queries, SourceAnswer } from './answers.ts';
import { contextKey, createCatalog } from './catalog.ts';
import { choices } from './choices.ts';
import { deadFiles } from './dead-files.ts';
import { effective } from './effective.ts';
import { phraseFinder } from './phrase.ts';
import { createScene, type Scene } from './scene.ts';
import { search } from './search.ts';
import { findDocument } from './subject.ts';
import { trace } from './trace.ts';

/** Typing into a context's field makes a new context with each key. */
const SCENES_KEPT = 10;

/**
 * Answers are shared between calls: read them, and do not change them.
 * With a session's `history`, those for its agent and workdir tell what it got.
 */
export function createQueries(snapshot: Snapshot, history?: History): Queries {
  const catalog = createCatalog(snapshot, history);
  // Whether a file is dead is a fact about the project, whatever one session got.
  const predictions = history ? createCatalog(snapshot) : catalog;
  let dead: Set<string> | undefined;
  const sceneOf = oncePerKey(
    (context: Context) => createScene(catalog, context, (dead ??= deadFiles(predictions))),
    contextKey,
    SCENES_KEPT,
  );
  // Where a phrase lies is the same in every context, and each agent asks in turn.
  const finderOf = oncePerKey((phrase: string) => oncePerKey(phraseFinder(phrase)), String, 1);
  return {
    graph: oncePerKey((context: Context) => graph(sceneOf(context)), contextKey, SCENES_KEPT),
    effective: oncePerKey((context: Context) => effective(sceneOf(context)), contextKey, SCENES_KEPT),
    trace: (context, subject, filter = 'all') => trace(sceneOf(context), subject, filter),
    search: (context, phrase, filter = 'all') => search(sceneOf(context), finderOf(phrase), filter),
    source: (context, path) => source(sceneOf(context), path),
    agentsInUse: () => agentsInUse(snapshot),
    choices: (context) => choices(predictions, context),
  };
}

function graph({ context, documents: byPath, facts, edges, spansOf }: Scene): GraphAnswer {
  const documents = [...byPath.values()];
  const spans = documents.flatMap(({ path }) => spansOf(path));
  const activeSpans = spans.filter(({ active }) => active).length;
  const summary = {
    activeDocuments: documents.filter(({ active }) => active).length,
    activeSpans,
    inactiveSpans: spans.length - activeSpans,
    overrideEdges: edges.filter(({ relation, matched }) => relation === 'overrides' && matched).length,
  };
  return { context, documents, spans, facts, edges, summary };
}

function source(scene: Scene, path: string): SourceAnswer | undefined {
  const document = findDocument(scene, path);
  if (!document) return undefined;
  const { text } = scene.catalog.files.get(document.path)!;
  const { unsent } = scene.candidates.get(document.path) ?? {};
  return { context: scene.context, document, text, spans: scene.spansOf(document.path), unsent };
}
