/* The files of a run: what each is for, and all that was done to it. Only this module sees their paths. */
import { append } from '../common/collections.ts';
import type { FileChange, RunChange } from '../model/call.ts';
import type { DraftRun } from '../model/draft.ts';
import type { Digest, EditSignals } from '../model/signals.ts';
import { compareText } from '../report/order.ts';
import { TEST_COUNTS, type TestChange } from './probes/edit.ts';
import {
  hasScratchName,
  isAmongTests,
  isData,
  isOutside,
  isProse,
  isTemporary,
  isTestFile,
} from './probes/paths.ts';
import { nameDigestOf } from './probes/text.ts';

export interface SeenFile extends TestChange {
  name: Digest;
  role: NonNullable<RunChange['role']>;
  /** Its name is that of a file of tests, and not of their data or helpers. */
  holdsTests: boolean;
  /** A file of data, such as results, which no test may be able to try. */
  holdsData: boolean;
  isNew: boolean;
  isDeleted: boolean;
  writesFiles: boolean;
  /** It was replaced as a whole by an agent that had not read it. */
  isOverwritten: boolean;
  /** Its counts are the whole truth: the log has the text before and after each edit, or a final diff. */
  isKnown: boolean;
  /** Indexes of steps. Absent for a change that only the final diff shows. */
  firstEdit?: number;
  lastEdit?: number;
  /** Its index in the run's `changes`. Absent if nothing is left of what was done to it. */
  change?: number;
}

interface Entry {
  file: SeenFile;
  lines: FileChange;
  isLeft: boolean;
}

const NO_COUNTS = { tests: 0, assertions: 0, skips: 0, onlys: 0, tables: 0, newAssertions: 0, lostTests: 0 };
const DEEPEST_FOLDER = 8;

export class Files {
  readonly #entries = new Map<string, Entry>();
  readonly #read = new Set<string>();
  readonly #byFolder = new Map<string, Entry[]>();

  read(path: string): void {
    this.#read.add(path);
  }

  /** `isMoved` says that the same call deleted a file, as a move does. */
  edit(step: number, change: FileChange, signals: EditSignals = {}, isMoved = false): SeenFile {
    const { path } = change;
    const { how } = signals;
    const inside = how === 'deleted' ? this.#byFolder.get(path) : undefined;
    this.#byFolder.delete(path);
    for (const entry of inside ?? [])
      Object.assign(entry, { isLeft: !entry.file.isNew }).file.isDeleted = true;
    const isCopy = how === undefined && change.added === undefined && hasScratchName(path);
    const mayBeNew = how === 'written' || isCopy || (inside?.every(({ file }) => file.isNew) ?? false);
    const entry =
      this.#entries.get(path) ?? this.#add(path, how === 'created' || (mayBeNew && !this.#read.has(path)));
    const { file, lines } = entry;
    if (file.firstEdit === undefined)
      file.isOverwritten = !this.#read.has(path) && (how === 'written' || isMoved);
    file.firstEdit ??= step;
    file.lastEdit = step;
    file.isKnown &&= change.removed !== undefined;
    file.isDeleted = how === 'deleted';
    file.writesFiles ||= signals.writesFiles ?? false;
    entry.isLeft = !(file.isNew && file.isDeleted);
    if (how === 'restored' || how === 'written') Object.assign(file, NO_COUNTS);
    for (const what of TEST_COUNTS) file[what] += signals[what] ?? 0;
    // The skips in a file that is written anew may have been there before.
    if (how === 'written') file.skips = file.onlys = 0;
    const known = how === 'written' && file.isNew ? { added: 0, removed: 0 } : lines;
    const removed = how === 'written' && file.isNew ? 0 : change.removed;
    entry.lines = { path, added: total(known.added, change.added), removed: total(known.removed, removed) };
    return file;
  }

  /** The final diff overrules what the edits add up to. `run` are the names of the files that were run. */
  settle(
    handedIn: DraftRun['handedIn'],
    run: ReadonlySet<Digest | undefined>,
  ): { files: SeenFile[]; changes: FileChange[] } {
    if (handedIn) this.#takeDiff(handedIn);
    const entries = [...this.#entries.values()];
    const isInProject = entries.some(({ lines }) => !isOutside(lines.path));
    const changesOldCode = entries.some(
      ({ file, lines }) => !file.isNew && plainRoleOf(lines.path) === 'source',
    );
    for (const { file, lines, isLeft } of entries) {
      const { path } = lines;
      const isAtTop = !path.includes('/');
      const isTrial =
        hasScratchName(path) ||
        (isAtTop && (run.has(file.name) || path.endsWith('.txt') || isAmongTests(path)));
      const isScratch =
        file.isNew &&
        (!isLeft || /^repro/.test(path) || (isTrial && (changesOldCode || handedIn !== undefined)));
      // A project can lie in a temporary folder.
      const isLitter =
        isTemporary(isInProject ? path : path.replace(/^.*?\/tmp\/(?=.+\/)/, '')) &&
        (file.isNew || file.isDeleted || isOutside(path));
      file.role = isScratch || isLitter ? 'scratch' : plainRoleOf(path);
    }
    const left = entries
      .filter(({ isLeft, file }) => isLeft && !(file.isDeleted && file.role === 'scratch'))
      .sort((a, b) => compareText(a.lines.path, b.lines.path));
    left.forEach(({ file }, index) => (file.change = index));
    return { files: left.map(({ file }) => file), changes: left.map(({ lines }) => lines) };
  }

  #takeDiff(handedIn: NonNullable<DraftRun['handedIn']>): void {
    // A diff's paths start at the repository, and those of an edit may be absolute.
    const byEnding = new Map<string, Entry>();
    for (const [path, entry] of this.#entries) {
      entry.isLeft = false;
      const names = isOutside(path) ? path.split('/').slice(-DEEPEST_FOLDER) : [];
      names.forEach((_, index) => byEnding.set(names.slice(index).join('/'), entry));
    }
    for (const { signals, ...lines } of handedIn) {
      const { how, writesFiles, ...counts } = signals;
      const entry = this.#entries.get(lines.path) ?? byEnding.get(lines.path) ?? this.#add(lines.path, false);
      Object.assign(entry, { lines, isLeft: true });
      Object.assign(entry.file, NO_COUNTS, counts, {
        isKnown: true,
        isNew: how === 'created',
        isDeleted: how === 'deleted',
      });
    }
  }

  #add(path: string, isNew: boolean): Entry {
    const file: SeenFile = {
      name: nameDigestOf(path),
      role: 'source',
      holdsTests: isTestFile(path) || /^(?:tests?|spec|__tests__)$/.test(path),
      holdsData: isData(path),
      isNew,
      isDeleted: false,
      writesFiles: false,
      isOverwritten: false,
      isKnown: true,
      ...NO_COUNTS,
    };
    const entry = { file, lines: { path, added: 0, removed: 0 }, isLeft: true };
    this.#entries.set(path, entry);
    const folders = path.split('/').slice(0, -1).slice(0, DEEPEST_FOLDER);
    folders.forEach((_, index) => append(this.#byFolder, folders.slice(0, index + 1).join('/'), entry));
    return entry;
  }
}

function plainRoleOf(path: string): SeenFile['role'] {
  return isProse(path) ? 'prose' : isAmongTests(path) ? 'test' : 'source';
}

function total(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? undefined : a + b;
}
