// Resolves links and mentioned paths, and adds the Markdown that they lead to.
import { dirname, join } from 'node:path';
import { isInside } from '../../input/paths.ts';
import type { Reference } from '../../model/snapshot.ts';
import { formatCount } from '../../common/units.ts';
import { isInDependency, isInProject, isMarkdown } from '../paths.ts';
import { isHomePath } from './disk.ts';
import { MAX_INDIRECT_BYTES, MAX_REFERENCE_HOPS, MAX_REFERENCED_FILES, MAX_REFERENCES } from '../limits.ts';
import type { Store, Stored } from './store.ts';
import { writtenReferences } from './written-references.ts';

export function addReferences(store: Store): void {
  const queue = store.files.map(({ path }) => ({ stored: store.get(path)!, hops: 0 }));
  const limit = queue.length + MAX_REFERENCED_FILES;
  let indirectBytes = 0;
  for (const { stored, hops } of queue) {
    if (!stored.isMarkdown || isInDependency(stored.file.path)) continue;
    stored.file.references = boundedReferences(stored).flatMap((reference) =>
      resolved(store, stored, reference),
    );

    for (const { target } of stored.file.references) {
      if (target === undefined || !isMarkdown(target) || isInDependency(target) || store.get(target))
        continue;
      if (hops >= MAX_REFERENCE_HOPS || queue.length >= limit || indirectBytes > MAX_INDIRECT_BYTES) break;
      const added = store.add(target, { withoutText: !isInProject(target) });
      if (!added) continue;
      queue.push({ stored: added, hops: hops + 1 });
      if (hops > 0) indirectBytes += added.file.bytes;
    }
  }
}

function boundedReferences(stored: Stored): Reference[] {
  const references = writtenReferences(stored);
  const firstLeftOut = references[MAX_REFERENCES];
  if (!firstLeftOut) return references;
  const message = `The file has more than the limit of ${formatCount(MAX_REFERENCES)} links and paths, and the rest were not checked.`;
  (stored.file.problems ??= []).push({ kind: 'limit', line: firstLeftOut.line, message });
  return references.slice(0, MAX_REFERENCES);
}

function resolved(store: Store, stored: Stored, reference: Reference): Reference[] {
  const location = locationsOf(store, stored, reference).find((candidate) =>
    store.naming.disk.statOf(candidate),
  );
  if (location !== undefined) {
    return [
      { ...reference, target: store.naming.pathOf(store.naming.disk.realLocation(location) ?? location) },
    ];
  }
  // `config.debug` and `/api/users` are as likely code or routes as files that went missing.
  const { kind, written } = reference;
  const isPlausible = kind === 'link' || (/^[^/~].*\/|\.mdc?$/.test(written) && !/^[/~]/.test(written));
  return isPlausible ? [reference] : [];
}

function locationsOf({ naming }: Store, { location }: Stored, { kind, written }: Reference): string[] {
  const path = kind === 'link' ? decoded(written) : written;
  if (path.startsWith('mdc:')) return [join(naming.root, path.slice('mdc:'.length))];
  if (isHomePath(path)) return naming.home === undefined ? [] : [naming.locationOf(path)];
  if (path.startsWith('/')) return [join(naming.root, path)];

  const folder = dirname(location);
  // A rule in app/.claude/rules speaks of paths in app.
  const owner = folder.replace(/[\\/]\.(?:claude|cursor|codex|gemini|agents|github)(?:[\\/].*)?$/, '');
  const locations = [...new Set([folder, owner, naming.root])].map((base) => join(base, path));
  // Only a link's own reading may leave the root; a guess that did would depend on the machine.
  return locations.filter((other, index) => (kind === 'link' && index === 0) || isInside(naming.root, other));
}

function decoded(written: string): string {
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}
