import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { shownPath } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import { UnusableFileError } from '../../input/unusable.ts';
import { diagnose } from '../../instructions/diagnostics/index.ts';
import { createQueries } from '../../instructions/queries/index.ts';
import { joinRun } from '../../instructions/join/index.ts';
import { Naming } from '../../instructions/snapshot/disk.ts';
import { readProject } from '../../instructions/snapshot/index.ts';
import { dependenciesVisitedBy } from '../../instructions/join/logged-paths.ts';
import { openingContext } from '../../load/project.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { AgentName, Context, Diagnostic, Instructions, Snapshot } from '../../model/snapshot.ts';
import { InstructionChanges } from './instruction-changes.ts';
import { noteOnNamed } from './notes.ts';
import type { Change, WatchedPaths } from './watcher.ts';

interface Reading {
  snapshot: Snapshot;
  diagnostics: Diagnostic[];
  agentsInUse: readonly AgentName[];
  changes: InstructionChanges;
  joined: WeakMap<DraftRun, DraftRun>;
}

/** A project's instruction files, read once and kept until one of them changes. Personal text stays in. */
export class FollowedProject {
  notes: string[] = [];
  #reading?: Reading;
  #instructions?: Instructions;
  readonly #visited = new Set<string | undefined>();
  readonly #seenRuns = new WeakSet<DraftRun>();

  constructor(
    private readonly root: string,
    private readonly home: string | undefined,
    private readonly context: Partial<Context>,
  ) {
    this.#visited.add(context.workdir).add(context.target);
  }

  get places(): WatchedPaths {
    return this.#reading?.changes.places ?? { trees: [this.root], entries: [] };
  }

  matters(path: string, change: Change): boolean {
    return this.#reading ? this.#reading.changes.matters(path, change) : path === resolve(this.root);
  }

  /** Returns whether anything differs from the reading before. */
  read(): boolean {
    const { root, home } = this;
    const before = this.#reading;
    this.#reading = undefined;
    const trouble = troubleWith(root);
    if (trouble) {
      this.notes = [trouble];
      return before !== undefined;
    }
    const { snapshot, paths } = readProject({ root, home, visited: [...this.#visited] });
    const diagnostics = diagnose(snapshot, paths);
    const changes = new InstructionChanges(new Naming(root, home), snapshot);
    const isSame =
      before && isDeepStrictEqual([snapshot, diagnostics], [before.snapshot, before.diagnostics]);
    this.#reading = isSame
      ? { ...before, changes }
      : {
          snapshot,
          diagnostics,
          changes,
          agentsInUse: createQueries(snapshot).agentsInUse(),
          joined: new WeakMap(),
        };
    const waiting = `Waiting for an instruction file in ${shownPath(root)}, such as CLAUDE.md or AGENTS.md.`;
    this.notes = snapshot.files.length === 0 ? [waiting] : [];
    return !isSame;
  }

  /** What has not changed since the last call is the same object. */
  join(drafts: DraftRun[]): { runs: DraftRun[]; instructions?: Instructions } {
    if (this.#reading && this.#visitsMore(drafts)) this.read();
    if (!this.#reading || this.#reading.snapshot.files.length === 0) return { runs: drafts };
    const { root, home } = this;
    const { snapshot, diagnostics, agentsInUse, joined } = this.#reading;
    const runs = drafts.map((run) => {
      if (!joined.has(run))
        joined.set(run, joinRun(run, snapshot, { root, home, workdir: this.context.workdir }));
      return joined.get(run)!;
    });
    const context = openingContext(runs, this.context, () => agentsInUse);
    if (this.#instructions?.snapshot !== snapshot || !isDeepStrictEqual(context, this.#instructions.context))
      this.#instructions = { context, snapshot, diagnostics };
    return { runs, instructions: this.#instructions };
  }

  /** Of node_modules, a snapshot holds only what lies on the way to where a run went. */
  #visitsMore(runs: readonly DraftRun[]): boolean {
    const { size } = this.#visited;
    for (const run of runs.filter((each) => !this.#seenRuns.has(each))) {
      this.#seenRuns.add(run);
      for (const path of dependenciesVisitedBy(run, this.root, this.context.workdir)) this.#visited.add(path);
    }
    return this.#visited.size > size;
  }
}

function troubleWith(root: string): string | undefined {
  try {
    return void readdirSync(root);
  } catch (error) {
    return noteOnNamed(root, new UnusableFileError(systemReason(error)));
  }
}
