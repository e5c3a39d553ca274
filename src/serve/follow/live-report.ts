import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../common/error.ts';
import type { Skipped } from '../../load/read-file.ts';
import type { LiveStatus } from '../../report/live.ts';
import type { Report } from '../../model/report.ts';
import { redactText, type RedactOptions } from '../../redact/redact.ts';
import type { Due, Inputs, Update } from './inputs.ts';
import { QUIET_MS } from './followed-file.ts';
import { Watcher, type Change } from './watcher.ts';

/** Changes are gathered for this long after the first, however many follow. */
const GATHER_MS = 50;
const MOST_NOTES = 20;

export interface ReportChange {
  before: Report;
  after: Report;
  instructionsChanged: boolean;
}

export type FollowStatus = Pick<LiveStatus, 'isStale' | 'notes'>;

/** A report that keeps up with its inputs. It runs one update at a time, and has no timer while they rest. */
export class LiveReport {
  status: FollowStatus = { isStale: false, notes: [] };
  #inputs: Inputs;
  #latest!: Update;
  #due: Due = { project: true };
  #failure?: string;
  #queue = Promise.resolve();
  #gatherTimer?: NodeJS.Timeout;
  #quietTimer?: NodeJS.Timeout;
  #isClosed = false;
  readonly #changeListeners: ((change: ReportChange) => void)[] = [];
  readonly #statusListeners: ((status: FollowStatus) => void)[] = [];
  readonly #watcher = new Watcher(
    (path, change) => this.#notice(path, change),
    () => this.#schedule(),
  );

  private constructor(
    private readonly createInputs: () => Inputs,
    private readonly options: RedactOptions,
  ) {
    this.#inputs = createInputs();
  }

  /** Only this first reading throws. */
  static async start(createInputs: () => Inputs, options: RedactOptions): Promise<LiveReport> {
    const live = new LiveReport(createInputs, options);
    try {
      await (live.#queue = live.#catchUp());
    } catch (error) {
      live.close();
      throw error;
    }
    live.#settle();
    return live;
  }

  get report(): Report {
    return this.#latest.report;
  }

  /** One for each run, unmasked: never print them. */
  get recordedActors(): (string | undefined)[] {
    return this.#latest.recordedActors;
  }

  /** Those that the traces have named so far: never print them. */
  get secrets(): readonly string[] {
    return this.#inputs.secrets;
  }

  /** The named ones are among the notes. */
  get skipped(): Skipped {
    return { named: [], others: this.#inputs.skipped };
  }

  onChange(listener: (change: ReportChange) => void): void {
    this.#changeListeners.push(listener);
  }

  onStatus(listener: (status: FollowStatus) => void): void {
    this.#statusListeners.push(listener);
  }

  /** Reads everything anew. */
  refresh(): Promise<void> {
    return this.#enqueue(() => this.#startOver());
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#gatherTimer);
    clearTimeout(this.#quietTimer);
    this.#watcher.close();
  }

  #notice(path: string, change: Change): void {
    this.#due.paths?.add(path);
    if (this.#inputs.project?.matters(path, change)) {
      this.#due.project = true;
      this.#setStatus({ ...this.status, isStale: true });
    }
    this.#schedule();
  }

  #schedule(): void {
    if (this.#isClosed) return;
    this.#gatherTimer ??= setTimeout(
      () => void this.#enqueue(() => (this.#gatherTimer = undefined)),
      GATHER_MS,
    );
  }

  #enqueue(prepare: () => void): Promise<void> {
    return (this.#queue = this.#queue.then(async () => {
      if (this.#isClosed) return;
      prepare();
      try {
        // An update that failed may have folded half a file.
        if (this.#failure !== undefined) this.#startOver();
        this.#failure = undefined;
        await this.#catchUp();
      } catch (error) {
        this.#failure =
          error instanceof InputError ? error.message : `The last update failed: ${String(error)}`;
      }
      this.#settle();
    }));
  }

  #startOver(): void {
    this.#inputs = this.createInputs();
    this.#due = { project: true };
  }

  async #catchUp(): Promise<void> {
    const due = this.#due;
    this.#due = { paths: new Set(), project: false };
    const update = await this.#inputs.update(due);
    if (update) this.#publish(update);
    this.#setStatus({ ...this.status, notes: this.#notes() });
    if (!(await this.#watcher.watch(this.#inputs.places))) return;
    // What changed between the reading and the watching was reported by neither.
    this.#due = { project: this.#due.project || due.project };
    await this.#catchUp();
  }

  #publish(update: Update): void {
    const before = this.#latest?.report;
    this.#latest = update;
    if (this.#isClosed) return;
    for (const listener of this.#changeListeners)
      listener({ before, after: update.report, instructionsChanged: update.instructionsChanged });
  }

  #settle(): void {
    if (this.#isClosed) return;
    clearTimeout(this.#quietTimer);
    if (this.#inputs.isUnsettled) this.#quietTimer = setTimeout(() => this.#schedule(), QUIET_MS);
    const isStale = this.#due.project || (this.status.isStale && this.#failure !== undefined);
    this.#setStatus({ isStale, notes: this.#notes() });
  }

  #notes(): string[] {
    const all = [this.#failure ?? [], this.#watcher.notes, this.#inputs.notes].flat();
    const notes = all.slice(0, MOST_NOTES).map((note) => redactText(note, this.options));
    if (all.length > MOST_NOTES) notes.push(`And ${all.length - MOST_NOTES} more.`);
    return notes;
  }

  #setStatus(status: FollowStatus): void {
    if (isDeepStrictEqual(status, this.status)) return;
    this.status = status;
    for (const listener of this.#statusListeners) listener(status);
  }
}
