import { unique } from '../../common/collections.ts';
import type { PathFilter, TraceAnswer } from './answers.ts';
import { precedenceOf, rivalsOf } from './precedence.ts';
import { reachOf } from './root-paths.ts';
import type { Scene } from './scene.ts';
import { findSubject } from './subject.ts';

const PATHS_LISTED = 100;

export function trace(scene: Scene, subject: string, filter: PathFilter): TraceAnswer | undefined {
  const found = findSubject(scene, subject);
  if (!found) return undefined;
  const { document, span } = found;
  const { paths, edges, ...totals } = reachOf(scene, span ?? document, filter, PATHS_LISTED);
  const precedence = precedenceOf(scene, document.path, span);
  const upstream = unique(edges.flatMap(({ fromPath, toPath }) => [fromPath ?? toPath, toPath]));
  return {
    context: scene.context,
    verdict: span ? scene.verdictOf(span) : document.verdict,
    document,
    span,
    ...totals,
    paths: paths.map((path) => ({ spanId: (span ?? document).id, ...path })),
    documents: upstream
      .filter((path) => path !== document.path)
      .flatMap((path) => scene.documents.get(path) ?? []),
    edges,
    precedence: [...precedence.losses, ...precedence.wins],
    ...rivalsOf(scene, precedence),
  };
}
