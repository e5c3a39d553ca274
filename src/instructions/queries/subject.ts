// Finds the file or span that a person names.
import { normaliseTyped } from '../paths.ts';
import type { Document, Span } from './answers.ts';
import { nearestSpan } from './outline.ts';
import type { Scene } from './scene.ts';

/** By its path, or by the name of a symlink that leads to it. */
export function findDocument(scene: Scene, name: string): Document | undefined {
  const path = normaliseTyped(name);
  return scene.documents.get(name) ?? scene.documents.get(scene.catalog.symlinks.get(path) ?? path);
}

/** By a path, a `path:line` or a span id. */
export function findSubject(scene: Scene, subject: string): { document: Document; span?: Span } | undefined {
  const whole = findDocument(scene, subject);
  if (whole) return { document: whole };

  const [, name, line] = /^(.+?):(\d+)(?:[-:]\d+)?$/.exec(subject) ?? [];
  if (name !== undefined) {
    const document = findDocument(scene, name);
    return document && { document, span: nearestSpan(scene.spansOf(document.path), Number(line)) };
  }

  const document = [...scene.documents.values()].find(({ path }) =>
    scene.catalog.outline(path).sections.has(subject),
  );
  return document && { document, span: scene.spansOf(document.path).find(({ id }) => id === subject) };
}
