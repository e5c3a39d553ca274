// Folds the files of a large graph into their folders, so that none is left out.
import { groupBy } from '../../../common/collections.ts';
import { folderOf, isBelow } from '../../../instructions/paths.ts';

/** Folders open by themselves while the graph has no more boxes than this. */
const MOST_BOXES = 24;
/** A folder with more entries opens this many at a time. */
const PAGE = 24;

export interface Group {
  /** For the address. It ends in a slash, so no file has it. */
  id: string;
  folder: string;
  /** Above 0, it is what remains of a folder that is partly open. */
  page: number;
  paths: string[];
}

/** `paths` come in the order of their interest. */
export function foldByFolder(
  paths: string[],
  opened: ReadonlySet<string>,
): { paths: string[]; groups: Group[] } {
  const shown = new Set(partsOf(groupOf(paths, 0)));
  const open = (group: Group): void => {
    shown.delete(group);
    for (const part of partsOf(group)) shown.add(part);
  };
  // By itself first, so that what the reader opens closes nothing else.
  for (const group of shown)
    if (group.paths.length > 1 && shown.size + partsOf(group).length - 1 <= MOST_BOXES) open(group);
  for (const group of shown) if (group.paths.length > 1 && opened.has(group.id)) open(group);
  return {
    paths: [...shown].flatMap((group) => (group.paths.length === 1 ? group.paths : [])),
    groups: [...shown].filter((group) => group.paths.length > 1),
  };
}

/** Its files and subfolders, each as a group. */
function partsOf({ folder, page, paths }: Group): Group[] {
  const start = folder === '.' ? 0 : folder.length + 1;
  const entries = [...groupBy(paths, (path) => path.slice(start).split('/')[0]).values()];
  if (entries.length <= PAGE + 1) return entries.map((entry) => groupOf(entry, 0));
  return [
    ...entries.slice(0, PAGE).map((entry) => groupOf(entry, 0)),
    groupOf(entries.slice(PAGE).flat(), page + 1),
  ];
}

function groupOf(paths: string[], page: number): Group {
  let folder = folderOf(paths[0] ?? '');
  while (folder !== '.' && !paths.every((path) => isBelow(path, folder))) folder = folderOf(folder);
  return { id: `${page || ''}/${folder}/`, folder, page, paths };
}
