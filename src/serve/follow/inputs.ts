import { resolve } from 'node:path';
import { draftFrom } from '../../load/draft.ts';
import { recentAndTested, redactOptionsFor } from '../../load/load.ts';
import type { ReadOptions } from '../../load/options.ts';
import { runsCalled, selectRun } from '../../load/select.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Report } from '../../model/report.ts';
import type { Instructions } from '../../model/snapshot.ts';
import { Intake } from '../../redact/intake.ts';
import { LiveRedactor } from '../../redact/live.ts';
import { lookAt } from './disk.ts';
import { FollowedProject } from './project.ts';
import { readAllResults, type AllResults } from './results.ts';
import { Traces } from './traces.ts';
import type { WatchedPaths } from './watcher.ts';

/** What to look at. Without `paths`, every trace and results file. */
export interface Due {
  paths?: Set<string>;
  project: boolean;
}

export interface Update {
  report: Report;
  recordedActors: (string | undefined)[];
  instructionsChanged: boolean;
}

/** All that one report is made of, as far as it has been read. It knows nothing of watching or of time. */
export class Inputs {
  readonly project?: FollowedProject;
  readonly #completedRuns = new WeakMap<DraftRun, DraftRun>();
  readonly #intake: Intake;
  readonly #traces: Traces;
  readonly #redactor = new LiveRedactor();
  readonly #resultsPaths: readonly string[];
  #results: AllResults = { files: [], notes: [] };
  #selectionNotes: string[] = [];
  #instructions?: Instructions;
  #isBehind = true;
  #awaitsFirstRun = false;

  constructor(
    private readonly paths: readonly string[],
    private readonly options: ReadOptions,
    localHome?: string,
  ) {
    this.#resultsPaths = options.results ?? [];
    this.#intake = new Intake(options);
    this.#traces = new Traces(paths, this.#resultsPaths, this.#intake);
    if (options.instructions !== undefined)
      this.project = new FollowedProject(options.instructions, localHome, options);
  }

  get places(): WatchedPaths {
    const { trees = [], entries = [] } = this.project?.places ?? {};
    return {
      trees: [...this.paths, ...trees],
      entries: [...this.#resultsPaths, ...this.#traces.companionFolders, ...entries],
    };
  }

  /** Not masked. */
  get notes(): string[] {
    const notes = this.#traces.notes.concat(this.#results.notes, this.#selectionNotes);
    if (notes.length === 0 && this.#awaitsFirstRun) notes.push('Waiting for the first run.');
    return notes.concat(this.project?.notes ?? []);
  }

  /** Those that the traces have named so far: never print them. */
  get secrets(): readonly string[] {
    return this.#redactor.knownValues;
  }

  get skipped(): number {
    return this.#traces.skipped;
  }

  get isUnsettled(): boolean {
    return this.#traces.isUnsettled;
  }

  /** Undefined if nothing that the report holds has changed. */
  async update({ paths, project }: Due): Promise<Update | undefined> {
    if (await this.#traces.catchUp(paths)) this.#isBehind = true;
    const isDue = (path: string): boolean =>
      !paths || paths.has(resolve(path)) || paths.has(lookAt(path)?.realPath ?? '');
    if (this.#resultsPaths.some(isDue)) {
      this.#results = await readAllResults(this.#resultsPaths);
      this.#isBehind = true;
    }
    if (project && this.project?.read()) this.#isBehind = true;
    if (!this.#isBehind) return undefined;
    const update = await this.#report();
    this.#isBehind = false;
    return update;
  }

  async #report(): Promise<Update> {
    const { run, since } = this.options;
    const results = [
      ...new Map(this.#traces.results.concat(this.#results.files).map((file) => [file.id, file])).values(),
    ];
    const drafted = draftFrom(
      { ...this.#traces.collected(), otherSources: results.map(({ source }) => source) },
      this.#completedRuns,
    );
    const tested = await recentAndTested(
      drafted,
      results.flatMap(({ tests }) => tests),
      since,
    );
    const isAwaited = run !== undefined && runsCalled(run, tested.runs).length === 0;
    this.#selectionNotes = [];
    if (isAwaited) this.#selectionNotes.push(`Waiting for ${run === 'newest' ? 'a run' : `the run ${run}`}.`);
    else if (tested.runs.length === 0 && drafted.draft.runs.length > 0)
      this.#selectionNotes.push(`Waiting for a run that begins at or after ${since}.`);
    const selected = isAwaited ? { sources: [], runs: [] } : selectRun(tested, run);

    this.#awaitsFirstRun = this.paths.length > 0 && selected.runs.length === 0;

    const joined = this.project?.join(selected.runs);
    const instructionsChanged = joined?.instructions !== this.#instructions;
    this.#instructions = joined?.instructions;
    const draft = { ...selected, ...joined };
    return {
      report: this.#redactor.update(draft, this.#intake, redactOptionsFor(drafted, this.options)),
      recordedActors: selected.runs.map(({ actor }) => actor),
      instructionsChanged,
    };
  }
}
