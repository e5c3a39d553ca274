import { sum, unique } from '../../common/collections.ts';
import { capitalised, formatCount, listWords, plural } from '../../common/units.ts';
import type { Check, FileChange } from '../../model/call.ts';
import type { Step } from '../../model/report.ts';
import type { ChangedFile } from '../../report/story/changes.ts';
import { activityOf, hasFailed, type Activity, type Moment } from '../../report/story/moments.ts';
import type { Passage } from '../../report/story/passages.ts';
import { describeTests } from './errors.ts';
import { clip, lookOf, shortName, STATUS_WORDS, type Look } from './report.ts';

/** "Ran" `npm test` "×4" "1 of 3 tests failed" */
export interface Line {
  verb: string;
  /** A path or a program, to be set as code. */
  object?: string;
  lines?: LineCounts;
  rounds?: number;
  /** Only of a check, or of what is unusual. */
  status?: Mark;
  detail?: string;
  message?: string;
}

export type LineCounts = Omit<FileChange, 'path'>;

export interface Mark {
  look: Look;
  words: string;
}

const NAMED = 3;
const LABEL_CHARACTERS = 48;
const LINES_OF_MESSAGE = 3;
const CHECK_NOUNS: Record<Check['kind'], string> = {
  test: 'tests',
  build: 'build',
  types: 'type check',
  lint: 'lint',
  script: '',
};

export function lineOf(moments: readonly Moment[], { kind, from, to, period, rounds }: Passage): Line {
  const all = moments.slice(from, to);
  if (kind === 'single') return lineOfMoment(all[0]!);
  if (kind === 'nest') {
    const line = lineOfMoment(all[0]!);
    const work = all.slice(1);
    return { ...line, detail: describeWork(work) || line.detail, status: line.status ?? failuresIn(work) };
  }
  if (kind === 'group') return { ...lineOfGroup(all), status: failuresIn(all) };
  if (kind === 'struggle') {
    const edits = all.filter(({ activity }) => activity === 'edit');
    const detail = `with ${plural(edits.length, 'edit')} in between`;
    return {
      ...lineOfMoment(all.at(-1)!),
      rounds,
      detail: [detail, filesIn(edits)].filter(Boolean).join(': '),
    };
  }
  if (period === 1) return { ...lineOfMoment(all.at(-1)!), rounds };
  const round = all.slice(0, period);
  return {
    verb: `Repeated ${plural(round.length, 'step')}`,
    rounds,
    status: failuresIn(all),
    detail: [describeWork(round), filesIn(round)].filter(Boolean).join(' · '),
    message: messageOf(all.findLast(({ step }) => step.message)?.step),
  };
}

/** Enough to tell the steps of one finding apart. */
export function labelOfStep(step: Step): string {
  const { verb, object } = deedOf(step, activityOf(step) ?? 'event');
  return clip([verb, object].filter(Boolean).join(' '), LABEL_CHARACTERS);
}

export function lineOfMoment({ step, activity }: Moment): Line {
  const look = lookOf(step);
  // "Limit reached" and "API error" are their own status.
  if (activity === 'event' && step.status !== 'ok' && !step.span)
    return {
      verb: '',
      status: { look, words: shortName(step) },
      detail: step.summary,
      message: messageOf(step),
    };
  const why = step.call?.cutShort ?? step.warning;
  const exit = step.status === 'failed' && step.call?.exitCode ? `, exit code ${step.call.exitCode}` : '';
  const words = why ? capitalised(why) : `${STATUS_WORDS[look]}${exit}`;
  const status = checkMarkOf(step) ?? (look === 'ok' ? undefined : { look, words });
  const line = { ...deedOf(step, activity), status, message: messageOf(step) };
  return step.call?.isInferred ? { ...line, detail: 'inferred' } : line;
}

function deedOf(step: Step, activity: Activity): Line {
  const { call, files = [], status, summary } = step;
  const isDone = status === 'ok';
  if (activity === 'prompt') {
    const detail = sizeOf(step, 'prompt', 'prompt of ');
    return step.span?.agentName
      ? { verb: 'Agent', object: step.span.agentName, detail }
      : { verb: shortName(step), detail };
  }
  if (activity === 'answer') {
    const isAnswer = isDone && step.evidence.some((each) => 'kind' in each && each.kind === 'answer');
    return { verb: isAnswer ? 'Answered' : shortName(step), detail: sizeOf(step, 'answer') };
  }
  if (activity === 'delegate' && (call || step.span))
    return { verb: 'Subagent', object: call?.subject ?? step.span?.agentName };
  if (!call) return { verb: shortName(step), detail: summary };
  if (activity === 'edit' && (files.length > 0 || call.does === 'edit'))
    return {
      verb: isDone ? 'Edited' : 'Tried to edit',
      ...(files.length > 0 ? { object: firstNames(files) } : { detail: `with ${shortName(step)}` }),
      ...(call.does === 'run' && call.subject && { detail: `with ${call.subject}` }),
      lines: isDone ? totalLines(step.edits) : undefined,
    };
  if (activity === 'explore' && files.length > 0 && call.does !== 'search')
    return { verb: isDone ? 'Read' : 'Tried to read', object: firstNames(files) };
  const isShell = step.evidence.some(({ title }) => title === 'Command');
  if (call.does === 'search' && !isShell)
    return { verb: 'Searched', object: call.subject, detail: `with ${shortName(step)}` };
  if ((call.does === 'run' || isShell) && call.subject)
    return {
      verb: status === 'refused' ? 'Tried to run' : 'Ran',
      object: call.subject,
      detail:
        files.length > 0 && step.edits
          ? `and edited ${firstNames(files)}`
          : call.check && !call.check.result && isDone
            ? 'result not known'
            : undefined,
    };
  return { verb: 'Called', object: shortName(step), detail: call.subject };
}

function checkMarkOf({ call, tests, status }: Step): Mark | undefined {
  if (!call?.check || status === 'refused' || status === 'unfinished') return undefined;
  const { kind, result } = call.check;
  if (result === 'not-started') return { look: 'flagged', words: 'Did not start' };
  if (!result) return undefined;
  const isTold = tests && tests.failed > 0 === (result === 'failed');
  return {
    look: result === 'passed' ? 'ok' : 'failed',
    words: capitalised(isTold ? describeTests(tests) : `${CHECK_NOUNS[kind]} ${result}`.trim()),
  };
}

/** How a moment is coloured, if at all. */
export function lookOfMoment({ step }: Moment): Look | undefined {
  return checkMarkOf(step)?.look ?? (lookOf(step) === 'ok' ? undefined : lookOf(step));
}

function lineOfGroup(all: readonly Moment[]): Line {
  const { step, activity } = all[0]!;
  const calls = plural(all.length, 'call');
  if (activity === 'edit')
    return {
      verb: 'Edited',
      object: step.files![0],
      lines: totalLines(all.flatMap((each) => each.step.edits ?? [{}])),
      detail: plural(all.length, 'edit'),
    };
  if (activity === 'run' && step.call?.does !== 'run')
    return { verb: 'Called', object: shortName(step), detail: calls };
  if (activity === 'run') {
    const programs = unique(all.flatMap((each) => each.step.call!.subject?.split(', ') ?? []));
    return { verb: `Ran ${plural(all.length, 'command')}`, detail: firstNames(programs, 2 * NAMED) };
  }
  const files = filesRead(all);
  const searches = all.filter((each) => each.step.call?.does === 'search').length;
  const searched = searches > 0 ? plural(searches, 'search', 'searches') : undefined;
  if (files.length === 0)
    return {
      verb: `${searches === all.length ? 'Searched' : 'Looked around'} ${plural(all.length, 'time')}`,
    };
  if (files.length === 1) return { verb: 'Read', object: files[0], detail: searched ?? calls };
  const folder = commonFolder(files);
  const names = firstNames(files.map(baseName));
  return {
    verb: `Read ${plural(files.length, 'file')}${folder && ' in'}`,
    object: folder || undefined,
    detail: [!folder && names, searched].filter(Boolean).join(' · '),
  };
}

/** "3 reads, 2 edits and 1 check" */
export function describeWork(all: readonly Moment[]): string {
  const count = (activity: Activity): number => all.filter((each) => each.activity === activity).length;
  const searches = all.filter(({ step }) => step.call?.does === 'search').length;
  const counts: [number, string, string?][] = [
    [count('prompt'), 'turn'],
    [count('explore') - searches, 'read'],
    [searches, 'search', 'searches'],
    [count('edit'), 'edit'],
    [count('check'), 'check'],
    [count('delegate'), 'subagent'],
    [
      count('run'),
      all.every(({ step, activity }) => activity === 'run' || !step.call) ? 'call' : 'other call',
    ],
  ];
  return listWords(counts.filter(([number]) => number > 0).map((each) => plural(...each)));
}

/** A line that stands for several steps admits the worst of them. */
export function failuresIn(all: readonly Moment[]): Mark | undefined {
  const failed = all.filter(({ step }) => hasFailed(step)).length;
  if (failed > 0) return { look: 'failed', words: `${formatCount(failed)} failed` };
  const troubled = all.filter(({ step }) => lookOf(step) !== 'ok').length;
  return troubled > 0 ? { look: 'flagged', words: `${formatCount(troubled)} not OK` } : undefined;
}

/** "+12 −3", or nothing where the trace does not tell. */
export function describeLines({ added, removed }: LineCounts = {}): [added?: string, removed?: string] {
  return [added ? `+${formatCount(added)}` : undefined, removed ? `−${formatCount(removed)}` : undefined];
}

export function checkedMarkOf({ isChecked, role, endsFailing }: ChangedFile): Mark | undefined {
  if (isChecked === undefined || role === 'prose' || role === 'scratch') return undefined;
  if (isChecked && endsFailing)
    return { look: 'flagged', words: 'A check passed after its last edit, then one failed' };
  return isChecked
    ? { look: 'ok', words: 'A check passed after its last edit' }
    : { look: 'flagged', words: 'No check passed after its last edit' };
}

/** A side is known only if it is known for every edit. */
export function totalLines(edits: readonly LineCounts[] = []): LineCounts {
  const total = (side: keyof LineCounts): number | undefined =>
    edits.some((edit) => edit[side] === undefined) ? undefined : sum(edits.map((edit) => edit[side]!));
  return { added: total('added'), removed: total('removed') };
}

function filesRead(all: readonly Moment[]): string[] {
  return unique(all.flatMap(({ step }) => (step.type === 'read' && step.files) || []));
}

function filesIn(all: readonly Moment[]): string {
  return firstNames(unique(all.flatMap(({ step }) => step.files?.map(baseName) ?? [])));
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

function commonFolder(paths: readonly string[]): string {
  let folder = paths[0]!;
  do folder = folder.slice(0, Math.max(0, folder.lastIndexOf('/')));
  while (folder && !paths.every((path) => path.startsWith(`${folder}/`)));
  return folder;
}

function firstNames(names: readonly string[], limit = NAMED): string {
  const rest = names.length > limit ? ` and ${formatCount(names.length - limit)} more` : '';
  return names.slice(0, limit).join(', ') + rest;
}

/** Of text that is withheld. Where it is shown, it speaks for itself. */
function sizeOf({ evidence }: Step, kind: 'prompt' | 'answer', prefix = ''): string | undefined {
  const text = evidence.find((each) => each.type === 'withheld' && each.kind === kind);
  const size = text?.type === 'withheld' ? /[\d,]+ characters?$/.exec(text.shape)?.[0] : undefined;
  return size && prefix + size;
}

function messageOf(step: Step | undefined): string | undefined {
  const lines = step?.message?.split('\n').filter((line) => line.trim()) ?? [];
  const rest = lines.length > LINES_OF_MESSAGE ? ['…'] : [];
  return [...lines.slice(0, LINES_OF_MESSAGE), ...rest].join('\n') || undefined;
}
