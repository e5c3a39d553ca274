import { groupBy } from '../../common/collections.ts';
import { AGENT_NAMES } from '../agent-names.ts';
import { isInProject, scopeOf } from '../paths.ts';
import { canBeSent, type Resolution } from '../resolution.ts';
import type { Catalog } from './catalog.ts';

/** The files that no agent loads or lists wherever it starts, and that no such file leads to. */
export function deadFiles(catalog: Catalog): Set<string> {
  const dead = new Set(catalog.files.keys());
  const atRoot = AGENT_NAMES.map((agent) => catalog.resolve({ agent, workdir: '.' }));
  const imports = groupBy(
    atRoot.flatMap(({ links }) => links.filter(({ relation }) => relation === 'includes')),
    ({ from }) => ('path' in from ? from.path : ''),
  );

  function reviveUsed({ documents }: Resolution): void {
    const pending = documents.filter(canBeSent).map(({ path }) => path);
    for (const path of pending) {
      if (!dead.delete(path)) continue;
      for (const { target } of catalog.files.get(path)!.references) if (target) pending.push(target);
      for (const { to } of imports.get(path) ?? []) pending.push(to);
    }
  }

  atRoot.forEach(reviveUsed);
  // A file's best chance is an agent that starts in its own folder.
  for (const { context, documents } of atRoot) {
    for (const { path, foundAs = path } of documents) {
      if (dead.has(path) && isInProject(foundAs)) {
        reviveUsed(catalog.resolve({ ...context, workdir: scopeOf(foundAs) }));
      }
    }
  }
  return dead;
}
