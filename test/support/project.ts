import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderWith } from './files.ts';

export const linkTo = (target) => ({ linkTo: target });

/** A git repository beside a home folder. Paths that start with `~/` go into the latter. */
export function projectWith(files, { at = 'work', git = true } = {}) {
  const located = Object.entries(files).map(([path, content]) => [
    path.startsWith('~/') ? join('user', path.slice(2)) : join(at, path),
    content,
  ]);
  const folder = folderWith(Object.fromEntries(located.filter(([, content]) => !content.linkTo)));
  for (const path of ['user', git ? join(at, '.git') : at])
    mkdirSync(join(folder, path), { recursive: true });
  for (const [path, content] of located.filter(([, content]) => content.linkTo)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    symlinkSync(content.linkTo, join(folder, path));
  }
  return { root: join(folder, at), home: join(folder, 'user') };
}
