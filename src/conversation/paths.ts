/* A log may come from any system, so node:path's own rules do not apply to its paths. */
import { posix } from 'node:path';
import { detached } from '../input/detached.ts';

/** No system allows a longer path, and a pattern made of a much longer one cannot be compiled. */
export const LONGEST_PATH = 4096;
const ABSOLUTE = /^(?:[\\/~]|[A-Za-z]:)/;

/** A model can put any text where a path belongs. A name may have a few words, and more if it ends as a file does. */
export function isPath(text: string): boolean {
  if (text.length > LONGEST_PATH || /[\n\r]|[:;?!] |[?!]$/.test(text)) return false;
  return text.split(/[\\/]/).every((name) => name.split(' ').length <= (/\.\w{1,5}$/.test(name) ? 8 : 4));
}

/** Relative to the folder that the agent ran in, and with `/`. A path outside that folder stays as it is. */
export function relativeTo(cwd: string | undefined, path: string): string {
  const portable = path.replaceAll('\\', '/');
  const folder = cwd?.replaceAll('\\', '/').replace(/\/$/, '');
  if (portable === folder) return '.';
  return folder && portable.startsWith(`${folder}/`)
    ? portable.slice(folder.length + 1)
    : portable.replace(/^\.\/(?=.)/, '');
}

/** `path`, given in `folder`, as seen from `cwd`. */
export function locate(cwd: string | undefined, folder: string | undefined, path: string): string {
  const base = folder === undefined || ABSOLUTE.test(path) ? '' : folder;
  return detached(relativeTo(cwd, posix.join(base.replaceAll('\\', '/'), path.replaceAll('\\', '/'))));
}

/** The folder in which the longest of the `relative` paths names the same file as `absolute`. */
export function folderOfPair(absolute: string, relative: ReadonlySet<string>): string | undefined {
  if (!ABSOLUTE.test(absolute) || absolute.length > LONGEST_PATH) return undefined;
  const names = absolute.replaceAll('\\', '/').split('/');
  const depth = names.findIndex((_, index) => index > 1 && relative.has(names.slice(index).join('/')));
  return depth < 0 ? undefined : names.slice(0, depth).join('/');
}
