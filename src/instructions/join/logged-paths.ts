// From the paths of the machine that recorded a log to those of a snapshot.
import { posix } from 'node:path';
import type { DraftRun } from '../../model/draft.ts';
import type { Layout } from '../agents/layout.ts';
import { baseName, isAbsoluteAnywhere, isInDependency, isInProject } from '../paths.ts';
import { placeSession, portable } from './workdir.ts';

const USUAL_HOME = /^(?:(?:\/mnt\/[a-z]|\/[a-z]:|\/var)?\/(?:home|Users)\/[^/]+|\/root)(?=\/)/i;
const USER_LEVEL_FILE = /^.*(?=\/\.claude\/(?:CLAUDE\.md$|rules\/))/;

/** The places in node_modules that a run went to, from the root. A snapshot holds a dependency's files only on request. */
export function dependenciesVisitedBy(
  { log, session, steps }: Pick<DraftRun, 'log' | 'session' | 'steps'>,
  root: string,
  givenWorkdir?: string,
): string[] {
  const workdir = log ? placeSession(log, steps, root, givenWorkdir).workdir : session?.workdir;
  if (workdir === undefined) return [];
  const cwd = portable(log?.cwd ?? '/unknown');
  const named = [
    ...steps.flatMap(({ files = [] }) => files),
    ...(log?.loads ?? []).flatMap((load) => ('path' in load ? load.path : [])),
  ];
  const paths = [
    workdir,
    ...(session?.loads ?? []).flatMap(({ path }) => path ?? []),
    ...named.map((file) =>
      posix.join(
        workdir,
        isAbsoluteAnywhere(file) ? posix.relative(cwd, portable(file)) : file.replaceAll('\\', '/'),
      ),
    ),
  ];
  return [...new Set(paths.filter((path) => isInDependency(`${path}/`)))];
}

export class LoggedPaths {
  readonly #cwd: string;
  readonly #root: string;

  constructor(
    private readonly layout: Layout,
    cwd: string | undefined,
    workdir: string,
    private readonly home?: string,
  ) {
    this.#cwd = portable(cwd ?? '/unknown');
    const depth = workdir === '.' ? 0 : workdir.split('/').length;
    this.#root = posix.resolve(this.#cwd, '../'.repeat(depth));
  }

  /** Of a file that the snapshot lacks, it keeps no folder name that could be a person's. */
  inSnapshot(logged: string): string {
    const path = isAbsoluteAnywhere(logged)
      ? portable(logged)
      : posix.join(this.#cwd, logged.replaceAll('\\', '/'));
    const fromRoot = posix.relative(this.#root, path);
    const home = isInProject(fromRoot) ? undefined : this.#homeOf(path);
    const fromHome = home === undefined ? undefined : `~${path.slice(home.length)}`;
    const found = (fromHome && this.layout.find(fromHome)) || this.layout.find(fromRoot);
    if (found) return found.file.path;
    if (isInProject(fromRoot)) return fromRoot;
    return fromHome ?? (/^(?:\.\.\/)+[^/]+$/.test(fromRoot) ? fromRoot : `…/${baseName(path)}`);
  }

  /** An importer leaves a path outside the working folder absolute, since it does not know the root. */
  fromWorkdir(file: string): string {
    if (!isAbsoluteAnywhere(file)) return file;
    const path = portable(file);
    return isInProject(posix.relative(this.#root, path)) ? posix.relative(this.#cwd, path) || '.' : file;
  }

  #homeOf(path: string): string | undefined {
    const given = this.home && portable(this.home);
    if (given && path.startsWith(`${given}/`)) return given;
    return USUAL_HOME.exec(path)?.[0] ?? USER_LEVEL_FILE.exec(path)?.[0];
  }
}
