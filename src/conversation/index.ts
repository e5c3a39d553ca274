import { isSameData } from '../common/align.ts';
import { increment } from '../common/collections.ts';
import type { Remark } from '../input/source-log.ts';
import type { DraftRun } from '../model/draft.ts';
import type { Location, Step } from '../model/report.ts';
import { hashedId, type Intake } from '../redact/intake.ts';
import { compareText } from '../report/order.ts';
import type { ProblemCode } from '../report/problems.ts';
import { familiesOf, type Member } from './family.ts';
import { loss, lossesOf } from './losses.ts';
import { draftRun } from './run.ts';
import { Thread } from './thread.ts';
import type { At, Identity } from './types.ts';

/** All that an adapter may do with a thread. */
export type ThreadWriter = Pick<
  Thread,
  | 'describe'
  | 'touch'
  | 'beginTurn'
  | 'prompt'
  | 'withhold'
  | 'attach'
  | 'handIn'
  | 'respond'
  | 'say'
  | 'call'
  | 'result'
  | 'spend'
  | 'notice'
  | 'summarise'
  | 'loadInstructions'
  | 'endTurn'
> & {
  readonly about: Readonly<Thread['about']>;
  readonly calls: Pick<Thread['calls'], 'passOver' | 'settle' | 'started' | 'toolOf'>;
};

export const COPY_NOTE = 'This file repeats a session of another file, and was left out.';

/** The one builder of conversations. It owns ids, keys, the pairing of calls, subagents, usage, losses and endings. */
export class Conversations {
  readonly #threads: Thread[] = [];
  readonly #remarks: Remark[] = [];
  /** The steps as they were last drafted, by the id of their run. */
  readonly #drafted = new Map<string, Map<string, Step>>();
  /** One record can hold many threads, which may have no ids. */
  readonly #openedAt = new Map<string, number>();
  readonly #intake: Intake;

  constructor(intake: Intake) {
    this.#intake = intake;
  }

  /** Threads may be opened and filled in any order. */
  open(at: At, { producer, id, sessionId, parentId, forkOf }: Identity): ThreadWriter {
    const hidden = (value: string | undefined): string | undefined =>
      value ? this.#intake.identity(value) : undefined;
    const position = `${at.source.path}:${at.source.line}`;
    increment(this.#openedAt, position);
    const identity = {
      producer,
      id: hidden(id) ?? hashedId(`${position}:${this.#openedAt.get(position)}`),
      sessionId: hidden(sessionId ?? id),
      parentId: hidden(parentId),
      forkOf: hidden(forkOf),
    };
    const thread = new Thread(identity, at.source, this.#intake);
    thread.touch(at);
    this.#threads.push(thread);
    return thread;
  }

  /** An id that is replaced by its hash wherever it appears. */
  hide(id: string): void {
    this.#intake.identity(id);
  }

  /** Hides each match of the global `pattern` in the path of a log. */
  hideInPath(path: string, pattern: RegExp): void {
    this.#intake.identitiesInPath(path, pattern);
  }

  /** A loss that only the adapter can see. */
  lose(source: Location, code: ProblemCode, message: string): void {
    this.#remarks.push(loss(source, code, message));
  }

  note(path: string, note: string): void {
    this.#remarks.push({ path, note });
  }

  /** See `Reducer.finish`. */
  finish(isLast = false): { runs: DraftRun[]; remarks: Remark[] } {
    const longest = new Map<string, Thread>();
    const threads = this.#threads.filter(({ about }) => !about.isNoRun);
    for (const thread of threads)
      if (isLonger(thread, longest.get(thread.identity.id))) longest.set(thread.identity.id, thread);
    const copies = threads.filter((thread) => longest.get(thread.identity.id) !== thread);
    const families = familiesOf([...longest.values()]);
    // By file, so that runs which began together have one order, whichever file arrived first.
    const active = families
      .filter((family) => !isIdle(family))
      .sort((a, b) => compareText(firstPathOf(a), firstPathOf(b)));
    const notesOn = (threads: Thread[], note: string): Remark[] =>
      threads.flatMap(({ paths }) => Array.from(paths, (path) => ({ path, note })));
    return {
      runs: active.map(draftRun).map((run) => (isLast ? run : this.#withFrozenSteps(run))),
      remarks: this.#remarks.concat(
        active.flatMap((family) =>
          lossesOf(family).map((each) => ({ ...each, runId: family[0]!.thread.identity.id })),
        ),
        notesOn(copies, COPY_NOTE),
        notesOn(
          families.filter(isIdle).map(([root]) => root!.thread),
          'A session with no conversation was left out.',
        ),
      ),
    };
  }

  /** A thread goes on changing its steps. One that is as it was gets its earlier copy, which spares a second look. */
  #withFrozenSteps(run: DraftRun): DraftRun {
    const earlier = this.#drafted.get(run.id) ?? new Map<string, Step>();
    this.#drafted.set(run.id, earlier);
    const steps = run.steps.map((step) => {
      if (!isSameData(earlier.get(step.id), step)) earlier.set(step.id, { ...step });
      return earlier.get(step.id)!;
    });
    return { ...run, steps };
  }
}

function isLonger(thread: Thread, other: Thread | undefined): boolean {
  return !other || (thread.steps.length - other.steps.length || (thread.end ?? 0) - (other.end ?? 0)) > 0;
}

function firstPathOf([root]: readonly Member[]): string {
  return [...root!.thread.paths].sort(compareText)[0] ?? '';
}

function isIdle(family: readonly Member[]): boolean {
  const hasWork = ({ thread }: Member): boolean =>
    thread.steps.length > 0 && thread.about.purpose !== 'warm-up';
  return family[0]!.thread.about.mayBeIdle === true && !family.some(hasWork);
}
