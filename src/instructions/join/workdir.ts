// Where in this project a logged session ran, when the log's own paths are another machine's.
import { basename, join, posix } from 'node:path';
import { sum, unique } from '../../common/collections.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { AgentLog } from '../../model/session.ts';
import { childOf, folderOf, isAbsoluteAnywhere, isInProject, normaliseTyped } from '../paths.ts';
import { Naming, realDisk } from '../snapshot/disk.ts';
import { MAX_FILE_BYTES } from '../limits.ts';

const CODEX_NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const FILES_TRIED = 200;
/** The text of a load says more than the name of a file that was read. */
const WEIGHT_OF_A_LOAD = 4;

export interface Placing {
  workdir: string;
  /** Wherever the session is placed, the project lacks what it loaded and most of what it read. */
  seemsElsewhere?: true;
}

/** `given` is the user's word. It stands unless the log contradicts it, and so names a folder to look at. */
export function placeSession(log: AgentLog, steps: DraftRun['steps'], root: string, given?: string): Placing {
  const asked = given && isInProject(normaliseTyped(given)) ? normaliseTyped(given) : undefined;
  if (log.cwd === undefined) return { workdir: asked ?? '.' };
  const naming = new Naming(root, undefined);
  const location = isAbsoluteAnywhere(log.cwd) ? realDisk.realLocation(log.cwd) : undefined;
  const here = location && naming.pathOf(location);
  if (here && isInProject(here)) return { workdir: here };

  const cwd = portable(log.cwd);
  const names = cwd.split('/').filter(Boolean);
  const suffixes = names
    .map((_, index) => names.slice(index).join('/'))
    .filter((suffix) => realDisk.statOf(join(root, suffix))?.isDirectory());
  const possible = [...suffixes, '.'];
  const read = steps.flatMap(({ type, status, files = [] }) =>
    type === 'read' && status === 'ok' ? files : [],
  );
  const edited = steps.flatMap(({ edits, status, files = [] }) => (edits && status === 'ok' ? files : []));
  const [oldFiles, allFiles] = [read, [...read, ...edited]].map((files) =>
    unique(files).slice(0, FILES_TRIED),
  );

  const placings = unique(asked ? [asked, ...possible] : possible).map((workdir) => {
    const fromRoot = (path: string): string =>
      posix.join(
        workdir,
        isAbsoluteAnywhere(path) ? posix.relative(cwd, portable(path)) : path.replaceAll('\\', '/'),
      );
    const presence = (files: readonly string[]): boolean[] =>
      files.map(fromRoot).flatMap((path) => (isInProject(path) ? !!realDisk.statOf(join(root, path)) : []));
    const loads = likenessOfLoads(log, root, workdir, fromRoot);
    // With nothing else to go by: a checkout keeps its name, and no project lies at the very top.
    const top = posix.basename(
      posix.resolve(
        cwd,
        workdir.replace(/[^/]+/g, (name) => (name === '.' ? '.' : '..')),
      ),
    );
    const hint = top === basename(naming.root) ? 0.02 : top === '' ? 0 : 0.01;
    const evidence = WEIGHT_OF_A_LOAD * sum(loads) + presence(allFiles!).filter(Boolean).length;
    return {
      workdir,
      loads,
      found: presence(oldFiles!),
      score: evidence + (workdir === asked ? 0.03 : hint),
    };
  });
  const best =
    placings.find(({ workdir }) => workdir === asked && possible.includes(workdir)) ??
    placings.reduce((first, other) => (other.score > first.score ? other : first));

  const { workdir, loads, found } = best;
  const missing = found.filter((isThere) => !isThere).length;
  const isUnlike = loads.length > 0 ? loads.every((likeness) => likeness <= 0) : missing > 1;
  const isDoubtful =
    isUnlike && (missing > found.length / 2 || (found.length === 0 && loads.every((each) => each < 0)));
  return { workdir, ...(isDoubtful && { seemsElsewhere: true }) };
}

/** For each project file that the log loaded, the share of its lines that are still there; −1 if it is not. */
function likenessOfLoads(
  { loads }: AgentLog,
  root: string,
  workdir: string,
  fromRoot: (path: string) => string,
): number[] {
  const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);
  const likeness = (path: string, logged: string | undefined): number | undefined => {
    const location = join(root, path);
    const bytes =
      (realDisk.statOf(location)?.size ?? 0) > MAX_FILE_BYTES ? undefined : realDisk.bytesOf(location);
    if (!bytes || logged === undefined) return bytes && 1;
    const [lines, sent] = [linesOf(bytes.toString()), new Set(linesOf(logged))];
    return lines.filter((line) => sent.has(line)).length / Math.max(1, lines.length);
  };

  const joined = loads.find((load) => 'joinedText' in load)?.joinedText;
  if (joined === undefined) {
    const named = loads.flatMap((load) =>
      'path' in load ? [[fromRoot(load.path), load.text] as const] : [],
    );
    const texts = [...new Map(named)].filter(([path]) => isInProject(path)).slice(0, FILES_TRIED);
    return texts.map(([path, text]) => likeness(path, text) ?? -1);
  }
  // Codex logs no paths, but sends the file of each folder down to its own.
  const folders = [workdir];
  while (folders[0] !== '.') folders.unshift(folderOf(folders[0]!));
  return folders.flatMap((folder) => {
    const shares = CODEX_NAMES.flatMap((name) => likeness(childOf(folder, name), joined) ?? []);
    return shares.length === 0 ? [] : Math.max(...shares) || -1;
  });
}

/** With `/`, also in front of a drive letter. */
export function portable(path: string): string {
  return posix.resolve('/', path.replaceAll('\\', '/'));
}
