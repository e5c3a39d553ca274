import { fdir } from 'fdir';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, posix, resolve } from 'node:path';
import { compareText } from '../report/order.ts';
import { formatCount } from '../common/units.ts';
import { LIMITS } from './limits.ts';
import { isInside, pathsBelow, portablePath } from './paths.ts';
import { systemReason } from './system-error.ts';
import { LimitError, UnusableFileError } from './unusable.ts';

export const STANDARD_INPUT = '-';

export const SKIPPED_FOLDERS = new Set(['node_modules', '.git']);
// Prose and code can quote a record without being a trace. A file that is named is read whatever its name.
const PROSE_OR_CODE = /\.(mdx?|html?|xml|rst|[cm]?[jt]sx?|py|go|rs|java|rb|sh|snap)(\.gz|\.zst)?$/i;
/** What macOS adds for each file when it packs or copies a folder. */
const RESOURCE_FORK = /(?:^|[\\/])\._[^\\/]*$/;

export interface InputFile {
  /** Relative to the deepest folder common to the inputs. */
  path: string;
  /** Undefined for standard input. */
  absolutePath?: string;
  /** As the user wrote it; undefined for a file found in a folder. */
  namedAs?: string;
  /** On disk: the folder that `path` starts from, if the user named it. */
  root?: string;
  /** It is in an archive, which both paths lead through as if it were a folder. */
  isMember?: true;
}

export interface Search {
  /** Files and folders that a search passes over. One that is named is still read. */
  exclude?: readonly string[];
  /** Without it, a path that cannot be opened is an `InputError`. */
  onUnusable?: (namedAs: string, error: UnusableFileError) => void;
}

export interface Found {
  /** Each file once, in an order that depends on neither the arguments nor the file system. */
  files: InputFile[];
  /** How many more the folders hold, whose names say that they are no trace. */
  passedOver: number;
  /** The file that a search would give for a regular file at this real path, if any. */
  fileAt(absolutePath: string): InputFile | undefined;
}

export function findFiles(paths: readonly string[], { exclude = [], onUnusable }: Search = {}): Found {
  const admissions: ((absolutePath: string) => boolean)[] = [];
  const folders: string[] = [];
  const namedFolders: string[] = [];
  const byRealPath = new Map<string, Omit<InputFile, 'path'> & { absolutePath: string }>();
  const unsearched = new Set<string>();
  const excluded = exclude.filter((path) => existsSync(path)).map((path) => realPathOf(path));
  const refuse = (namedAs: string, error: UnusableFileError): void => {
    if (!onUnusable) throw error.toInputError(namedAs);
    onUnusable(namedAs, error);
  };

  for (const namedAs of [...new Set(paths)].filter((path) => path !== STANDARD_INPUT).sort()) {
    const found = inspect(namedAs);
    if (found instanceof UnusableFileError) {
      refuse(namedAs, found);
      continue;
    }
    const { isFolder, realPath } = found;
    if (isFolder) {
      const inside = filesIn(realPath);
      if (inside.length > LIMITS.filesInFolder) {
        const limit = formatCount(LIMITS.filesInFolder);
        refuse(
          namedAs,
          new LimitError(`it holds more than the limit of ${limit} files; name a folder inside it`),
        );
        continue;
      }
      folders.push(realPath);
      namedFolders.push(realPath);
      const leftOut = excluded.filter((path) => !isInside(path, realPath));
      const isAdmitted = (file: string): boolean => !leftOut.some((path) => isInside(path, file));
      admissions.push(
        (file) =>
          isInside(realPath, file) && isSearchedPath(portablePath(realPath, file)) && isAdmitted(file),
      );
      for (const absolutePath of inside.filter(isAdmitted)) {
        if (!isSearchedName(absolutePath)) unsearched.add(absolutePath);
        else if (!byRealPath.has(absolutePath)) byRealPath.set(absolutePath, { absolutePath });
      }
    } else {
      const folder = realpathSync(dirname(namedAs));
      folders.push(folder);
      byRealPath.set(realPath, { absolutePath: resolve(folder, basename(namedAs)), namedAs });
    }
  }

  const pathOf = pathsBelow(folders);
  const root = namedFolders.find((folder) => pathOf(folder) === '');
  const files: InputFile[] = [...byRealPath.values()]
    .map((file) => ({ ...file, path: pathOf(file.absolutePath), root }))
    .sort((a, b) => compareText(a.path, b.path));
  if (paths.includes(STANDARD_INPUT)) files.push({ path: 'stdin', namedAs: 'standard input' });
  return {
    files,
    passedOver: [...unsearched].filter((path) => !byRealPath.has(path)).length,
    fileAt: (absolutePath) =>
      admissions.some((admits) => admits(absolutePath))
        ? { absolutePath, path: pathOf(absolutePath), root }
        : undefined,
  };
}

/** Another file, with a path from the same root as that of a known one. */
export function fileNear(knownPath: string, knownAbsolutePath: string, absolutePath: string): InputFile {
  const way = portablePath(dirname(knownAbsolutePath), absolutePath);
  return { path: posix.join(posix.dirname(knownPath), way), absolutePath };
}

/** A pipe, as from `<(command)`, has no real path. */
export function realPathOf(
  path: string,
  stats: { isDirectory(): boolean; isFile(): boolean } = statSync(path),
): string {
  return stats.isDirectory() || stats.isFile() ? realpathSync(path) : resolve(path);
}

function inspect(path: string): { isFolder: boolean; realPath: string } | UnusableFileError {
  try {
    const stats = statSync(path);
    return { isFolder: stats.isDirectory(), realPath: realPathOf(path, stats) };
  } catch (error) {
    return new UnusableFileError(`${systemReason(error)}; check the path`);
  }
}

/** Of a path below a folder or in an archive. */
export function isSearchedPath(path: string): boolean {
  return isSearchedName(path) && !path.split('/').some((name) => SKIPPED_FOLDERS.has(name));
}

function isSearchedName(path: string): boolean {
  return !PROSE_OR_CODE.test(path) && !RESOURCE_FORK.test(path);
}

/** Regular files only: links could lead out of the folder or in a circle, and a pipe would block. */
export function filesIn(folder: string): string[] {
  return new fdir({ excludeSymlinks: true })
    .withFullPaths()
    .withMaxFiles(LIMITS.filesInFolder + 1)
    .exclude((name) => SKIPPED_FOLDERS.has(name))
    .crawl(folder)
    .sync();
}
