/* A run as the rules see it: its steps, turns and files, with every text left behind. */
import type { Call, Check, FileChange, RecognisedError } from '../model/call.ts';
import type { DraftRun, DraftStep } from '../model/draft.ts';
import type { Ending, Step, StepEvent } from '../model/report.ts';
import type { Signals } from '../model/signals.ts';
import { Files, type SeenFile } from './files.ts';
import { isTestFile } from './probes/paths.ts';
import { nameDigestOf } from './probes/text.ts';

export interface SeenStep extends Pick<
  Step,
  'kind' | 'type' | 'status' | 'start' | 'duration' | 'usage' | 'tests'
> {
  index: number;
  parent?: SeenStep;
  /** The call that it is a subagent's work for. */
  delegation?: SeenStep;
  /** Equal for steps of one name, and for the same call again. */
  name: number;
  input: number;
  does?: Call['does'];
  event?: StepEvent['what'];
  /** Of a check that was let run. */
  check?: Check;
  /** It ran while the agent's work was put aside. */
  isBaseline: boolean;
  /** Equal for the same test or, where no test is named, the same error. */
  failures: number[];
  /** The names of the files that its errors lie in. */
  blames: SeenFile['name'][];
  /** The names of the files of tests that failed in it, where its errors tell. */
  failedFiles: SeenFile['name'][];
  /** The files that it did change. */
  edits: SeenFile[];
  signals: Signals;
}

export interface SeenTurn {
  /** With those of its subagents. */
  steps: SeenStep[];
  /** `open` is any other end, and a turn that is under way. */
  end: 'answered' | 'limit' | 'open';
}

export interface Course {
  steps: SeenStep[];
  /** Without side requests and rewound turns. A trace that marks no turns is one. */
  turns: SeenTurn[];
  /** The steps of those turns. */
  work: SeenStep[];
  /** In the order of the run's `changes`. */
  files: SeenFile[];
  /** It used a shell or files, unlike a plain conversation. */
  isCoding: boolean;
  hasFinalDiff: boolean;
  ending?: Pick<Ending, 'how'> & { step?: number };
}

const NONE: never[] = [];
const NO_SIGNALS: Signals = {};

export function courseOf(run: DraftRun): { course: Course; changes: FileChange[] } {
  const numbers = new Map<string, number>();
  const numberOf = (text: string): number => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
  const byId = new Map<string | undefined, SeenStep>();
  const leftOut = new Set<SeenStep | undefined>();
  const files = new Files();
  const turns: SeenTurn[] = [];
  let isStashed = false;
  const steps = run.steps.map((step, index) => {
    const seen = seenStep(step, index, byId.get(step.parentId), numberOf);
    byId.set(step.id, seen);
    if (leftOut.has(seen.parent) || step.key === 'side-request' || seen.event === 'rewound') {
      leftOut.add(seen);
      return seen;
    }
    const isTurn = step.kind === 'turn' && !seen.parent;
    if (isTurn || turns.length === 0)
      turns.push({ steps: [], end: step.status === 'ok' ? 'answered' : 'open' });
    turns.at(-1)!.steps.push(seen);
    const { stash } = seen.signals;
    seen.isBaseline = stash === 'both' || stash === 'push' || (isStashed && stash !== 'pop');
    isStashed = stash ? stash === 'push' : isStashed && !isTurn;
    if (step.type === 'read') for (const path of step.files ?? []) files.read(path);
    const deletes = seen.signals.edits?.some(({ how }) => how === 'deleted');
    // A command line can fail after its edit.
    if (
      step.edits &&
      (step.status === 'ok' || (step.status === 'failed' && seen.does === 'run' && !seen.signals.isRejected))
    )
      seen.edits = step.edits.map((edit, position) =>
        files.edit(index, edit, step.signals?.edits?.[position], deletes),
      );
    return seen;
  });
  const last = turns.at(-1);
  if (last) last.end = lastEndOf(run, last);
  const work = turns.flatMap((turn) => turn.steps);
  const settled = files.settle(run.handedIn, new Set(work.map(({ signals }) => signals.target)));
  const course: Course = {
    steps,
    turns,
    work,
    files: settled.files,
    isCoding: work.some(({ does }) => does && does !== 'other' && does !== 'delegate'),
    hasFinalDiff: run.handedIn !== undefined,
    ending: run.ending && { how: run.ending.how, step: byId.get(run.ending.stepId)?.index },
  };
  return { course, changes: settled.changes };
}

function seenStep(
  step: DraftStep,
  index: number,
  parent: SeenStep | undefined,
  numberOf: (text: string) => number,
): SeenStep {
  const { kind, type, status, start, duration, usage, tests, call, errors } = step;
  const check = status === 'refused' ? undefined : call?.check;
  return {
    index,
    parent,
    delegation: parent?.kind === 'call' || parent?.type === 'subagent' ? parent : parent?.delegation,
    kind,
    type,
    status,
    start,
    duration,
    usage,
    tests,
    name: numberOf(step.name),
    input: kind === 'call' ? numberOf(call ? (step.repeats ?? step.id) : step.key) : -1,
    does: call?.does,
    event: step.event?.what,
    check,
    isBaseline: false,
    failures:
      (check && errors?.map(({ test, file, message }) => numberOf(test ?? `${file}:${message}`))) ?? NONE,
    blames: (check && errors?.flatMap(({ file }) => (file === undefined ? [] : nameDigestOf(file)))) ?? NONE,
    failedFiles: (check && errors?.flatMap(testFileOf).map(nameDigestOf)) ?? NONE,
    edits: NONE,
    signals: step.signals ?? NO_SIGNALS,
  };
}

function testFileOf({ test = '', file = '' }: RecognisedError): string | [] {
  return [test.split('::')[0]!, file].find(isTestFile) ?? [];
}

function lastEndOf({ ending, test, outcome, lacks }: DraftRun, turn: SeenTurn): SeenTurn['end'] {
  if (ending) return ending.how === 'limit' ? 'limit' : 'open';
  return (test?.trace?.outcome ?? outcome) === 'ok'
    ? 'answered'
    : lacks?.includes('ending')
      ? turn.end
      : 'open';
}
