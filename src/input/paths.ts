import { basename, dirname, isAbsolute, parse, relative, resolve, sep } from 'node:path';
import { groupBy } from '../common/collections.ts';

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep, 1)[0] !== '..' && !isAbsolute(way);
}

export function commonFolder(folders: readonly string[]): string {
  let common = folders[0] ?? '';
  for (const folder of folders) {
    while (!isInside(common, folder) && dirname(common) !== common) common = dirname(common);
  }
  return common;
}

export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** Names each path from the folder common to these. Windows drives have none, so each gets a numbered one. */
export function pathsBelow(folders: readonly string[]): (path: string) => string {
  const drives = groupBy(folders, (folder) => parse(folder).root.toLowerCase());
  const roots = [...drives.keys()].sort().map((drive) => commonFolder(drives.get(drive)!));
  if (roots.length === 1) return (path) => portablePath(roots[0]!, path);
  return (path) => {
    const index = roots.findIndex((root) => isInside(root, path));
    return `drive-${index + 1}/${portablePath(roots[index]!, path)}`;
  };
}

/** The name that a file had before it was packed, which is what joins it to others. */
export function unpackedName(path: string): string {
  return path.replace(/\.(?:gz|zst)$/i, '');
}

/** A named path as a report may show it: from the working folder, or else its last part alone. */
export function shownPath(namedAs: string): string {
  const path = resolve(namedAs);
  return isInside('.', path) ? portablePath('.', path) || '.' : basename(path);
}
