// Keeps a question from widening a snapshot past the project's own Markdown.
import { isInside } from '../../input/paths.ts';
import { InputError } from '../../common/error.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import type { Extent } from '../debugger.ts';
import { childOf, isInDependency, isInProject, isMarkdown, normaliseTyped } from '../paths.ts';
import { Naming } from './disk.ts';

export type Reader = (extent: Extent, visited: readonly string[]) => Snapshot;

/** What the instruction files lead to by themselves is the index. All else must really lie in the project. */
export function confined(read: Reader, root: string): Reader {
  const naming = new Naming(root, undefined);
  const index = read('linked files', []);
  const indexed = new Set(index.files.map(({ path }) => path));
  const isAllowed = (path: string): boolean =>
    indexed.has(path) || (isInProject(path) && (isMarkdown(path) || isInDependency(path)));

  return (extent, visited) => {
    if (visited.some((path) => leavesRoot(normaliseTyped(path), naming))) throw leadsOutside();
    const linked = visited.length === 0 ? index : read('linked files', visited);
    if (linked.files.some(({ path, unread }) => !unread && !isAllowed(path))) throw leadsOutside();
    if (extent !== 'all Markdown') return linked;

    // Nothing leads to these, so the rest is whole without them.
    const all = read(extent, visited);
    const known = new Set([...linked.files, ...linked.symlinks].map(({ path }) => path));
    const isKept = (path: string): boolean => known.has(path) || isAllowed(path);
    return {
      ...all,
      files: all.files.filter(({ path }) => isKept(path)),
      symlinks: all.symlinks.filter(
        ({ path, target }) => known.has(path) || target === undefined || isKept(target),
      ),
    };
  };
}

/** Stops at the first link that leaves, so that the answer says nothing of what lies behind it. */
function leavesRoot(path: string, naming: Naming): boolean {
  let way = '.';
  for (const name of path.split('/')) {
    way = childOf(way, name);
    const location = naming.disk.realLocation(naming.locationOf(way));
    if (location === undefined) return false;
    if (!isInside(naming.root, location)) return true;
  }
  return false;
}

function leadsOutside(): InputError {
  return new InputError(
    'That path in node_modules leads to files outside the instruction set, which are not served; ask the "instructions" command.',
  );
}
