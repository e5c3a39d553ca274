import { plural } from '../../model/units.ts';
import type { Finding } from './kinds.ts';
import type { Project } from './project.ts';

export function* findUnreadable({ snapshot, documents }: Project): Iterable<Finding> {
  const entries = snapshot.files.filter(({ path }) => documents.get(path)?.some(({ isEntry }) => isEntry));
  for (const source of [...entries, ...snapshot.settings]) {
    for (const { line, message } of source.problems ?? []) {
      const fix = 'Correct the syntax; until then its keys may have no effect.';
      yield {
        code: 'broken-syntax',
        path: source.path,
        line,
        message,
        fix,
        ...('agent' in source && { agents: [source.agent] }),
      };
    }
  }
  for (const { path, target } of snapshot.symlinks) {
    if (target !== undefined) continue;
    const fix = 'Point it at a file that exists, or remove it.';
    yield { code: 'broken-symlink', path, message: 'This symlink leads nowhere, so agents skip it.', fix };
  }
  if (snapshot.filesLeftOut) {
    const message = `A limit was reached, and left ${plural(snapshot.filesLeftOut, 'file')} unchecked.`;
    yield {
      code: 'files-left-out',
      path: '.',
      message,
      fix: 'Check one part of the project at a time with --root.',
    };
  }
}
