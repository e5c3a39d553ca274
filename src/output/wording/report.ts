// The words that every output shares, so that the page, the Markdown and the terminal agree.
import type { Fact } from '../../model/evidence.ts';
import type {
  Decision,
  Location,
  ReportData,
  Run,
  Source,
  Step,
  StepStatus,
  Usage,
} from '../../model/report.ts';
import { describeAttempt, describeScores } from './trials.ts';
import { countEach, sum } from '../../common/collections.ts';
import {
  endingOfTrace,
  findingsOf,
  shownOutcomeOf,
  SHOWN_WORST_FIRST,
  type Judged,
  type ShownOutcome,
} from '../../report/shown-outcome.ts';
import { isStopped } from '../../report/tree.ts';
import {
  formatCost,
  formatCount,
  formatDuration,
  formatTime,
  listWords,
  plural,
} from '../../common/units.ts';

const ROW_CHARACTERS = 200;

export const FINDINGS_HEADING = 'What the trace shows';

export const NOT_RECORDED = 'not recorded';

export const CONTENT_WARNING =
  'This report includes prompts, answers, tool input and output, and personal files, where it has any. Secrets in them are masked on a best-effort basis: read it before you share it.';

/** How a step or run is shown. A step that is ok but has a warning must not look like a success. */
export type Look = ShownOutcome | StepStatus | 'flagged';

export function lookOf({ status, warning }: Step): Look {
  return status === 'ok' && warning !== undefined ? 'flagged' : status;
}

export const STATUS_WORDS: Record<Look, string> = {
  ok: 'OK',
  flagged: 'Flagged',
  failed: 'Failed',
  error: 'Error',
  problem: 'Problem',
  scored: 'Scored',
  ungraded: 'Not graded',
  stopped: 'Stopped',
  unknown: 'Unknown',
  refused: 'Refused',
  held: 'Held',
  unfinished: 'Unfinished',
};

export function describeCompleteness({
  sources,
  complete,
}: Pick<ReportData, 'sources' | 'complete'>): string {
  if (sources.length === 0) return 'No trace was read.';
  const records = sum(sources.map((source) => source.records));
  const read = `${plural(records, 'record')} read from ${plural(sources.length, 'file')}`;
  if (complete) return `No loss detected: ${read}.`;
  const damaged = sum(sources.map((source) => source.damaged));
  return `Incomplete: ${read}, ${damaged > 0 ? `${formatCount(damaged)} damaged` : 'with gaps or missing ends'}.`;
}

const COUNTED_AS: Partial<Record<ShownOutcome, string>> = {
  ok: 'OK',
  error: 'with an error',
  problem: 'with a problem',
  scored: 'only scored',
  ungraded: 'not graded',
};

/** "1 failed, 2 OK": the worst first. */
export function describeOutcomes(runs: readonly Run[]): string {
  const counts = countEach(runs.map(shownOutcomeOf));
  return SHOWN_WORST_FIRST.filter((shownAs) => counts.has(shownAs))
    .map((shownAs) => `${formatCount(counts.get(shownAs)!)} ${COUNTED_AS[shownAs] ?? shownAs}`)
    .join(', ');
}

/** Tells the attempts at one task apart. */
export function nameOfRun({ title, trial }: Pick<Run, 'title' | 'trial'>): string {
  return [title, describeAttempt(trial)].filter(Boolean).join(' · ');
}

/** "6 calls, 1 stopped", or steps where the run has no calls. */
export function describeSize({ steps }: Run): string {
  const calls = steps.filter((step) => step.kind === 'call');
  // Among spans, the tool calls are few and the failure is often elsewhere.
  const byCalls = calls.length > 0 && !steps.some((step) => step.kind === 'span');
  const counted = byCalls ? calls : steps;
  const failed = counted.filter((step) => step.status === 'failed').length;
  const stopped = counted.filter(isStopped).length;
  const flagged = counted.filter((step) => lookOf(step) === 'flagged').length;
  return [
    plural(counted.length, byCalls ? 'call' : 'step'),
    ...(failed > 0 ? [`${formatCount(failed)} failed`] : []),
    ...(stopped > 0 ? [`${formatCount(stopped)} stopped`] : []),
    ...(flagged > 0 ? [`${formatCount(flagged)} flagged`] : []),
  ].join(', ');
}

/** What is left out admits its failures. */
export function describeOmitted(count: number, noun: string, failed: number): string {
  return `${plural(count, noun)} not shown${failed > 0 ? `, ${formatCount(failed)} of them failed` : ''}`;
}

/** What identifies a run. Only the version and the trace id are worth a "not recorded". */
export function runFacts(run: Run): Fact[] {
  if (run.test && !run.test.trace) return [];
  const { name, version } = run.producer;
  const optional = (label: string, value: string | undefined): Fact[] =>
    value === undefined ? [] : [{ label, value }];
  return [
    { label: run.trial ? 'Task' : 'Run', value: run.title },
    ...optional('Suite', run.trial?.suite),
    ...optional('Variant', run.trial?.variant),
    ...optional('Attempt', run.trial?.attempt?.toString()),
    ...optional('Job', run.trial?.job),
    ...optional('Score', run.trial?.scores && describeScores(run.trial.scores)),
    ...optional('Started by', run.actor),
    // With no duration, the one time that a trace holds may as well be its end.
    ...optional(
      run.duration === undefined ? 'Recorded' : 'Began',
      run.start === undefined ? undefined : formatTime(run.start),
    ),
    ...optional('Took', run.duration === undefined ? undefined : formatDuration(run.duration)),
    ...optional('Tokens', run.usage && describeUsage(run.usage)),
    ...optional('Recorded cost', run.cost === undefined ? undefined : formatCost(run.cost)),
    ...optional('Commit', run.commit?.slice(0, 12)),
    { label: 'Written by', value: `${name} ${version ?? `(version ${NOT_RECORDED})`}` },
    ...(run.trial ? optional('Trace id', run.traceId) : [{ label: 'Trace id', value: run.traceId }]),
  ];
}

/** Tells a wrong answer from a run that broke. */
export function describeTraceOfTest(run: Judged): string {
  const trace = run.test?.trace;
  if (!trace) return 'No trace of this test was found.';
  if (trace.outcome === 'ok') {
    if (findingsOf(run, 'problem').length > 0) return 'The traced run came to its end, but it has a problem.';
    return `The traced run itself ended OK${run.test?.status === 'failed' ? ': only the test failed' : ''}.`;
  }
  const ending =
    trace.outcome === 'unknown'
      ? 'The trace does not show how the run ended'
      : `The traced run ${trace.outcome}`;
  return trace.finding === undefined ? `${ending}.` : `${ending}: ${endingOfTrace(run)}`;
}

export function describeUsage({ inputTokens, outputTokens, cacheReadTokens, isLowerBound }: Usage): string {
  const cached = cacheReadTokens ? ` (${formatCount(cacheReadTokens)} cached)` : '';
  return `${isLowerBound ? 'at least ' : ''}${formatCount(inputTokens)} in${cached}, ${formatCount(outputTokens)} out`;
}

export function describeTurnTokens({ kind, usage }: Step): string | undefined {
  return kind === 'turn' && usage ? plural(usage.inputTokens + usage.outputTokens, 'token') : undefined;
}

/** An unfinished step has no duration worth stating, and never "0 ms". */
export function describeDuration(step: Step): string | undefined {
  return step.duration === undefined || step.status === 'unfinished'
    ? undefined
    : formatDuration(step.duration);
}

/** Each problem, after its file and line. */
export function describeProblems({ sources }: ReportData): string[] {
  return sources.flatMap(({ path, problems }) =>
    problems.map(({ line, message }) => `${describeLocation({ path, line })}: ${message}`),
  );
}

export function describeLocation({ path, line }: Pick<Location, 'path'> & { line?: number }): string {
  return line === undefined ? path : `${path}:${line}`;
}

export function describeDecision({ kind, subject, approver, scope, at }: Decision): string {
  const who = approver === undefined ? ` (approver ${NOT_RECORDED})` : ` by ${approver}`;
  const when = at === undefined ? '' : `, at ${formatTime(at)}`;
  return `${subject} was ${kind}${who}, scope ${scope ?? NOT_RECORDED}${when}`;
}

/** What a file held that we do not know, and remarks that are no loss. */
export function sourceRemarks({ notes = [], unknownKinds = [], unknownFields }: Source): string[] {
  const kinds = unknownKinds.slice(0, 10).map(({ name, count }) => `${name} (${formatCount(count)})`);
  if (unknownKinds.length > kinds.length)
    kinds.push(`${formatCount(unknownKinds.length - kinds.length)} more`);
  return [
    ...notes,
    ...(kinds.length > 0 ? [`Unknown kinds of record: ${listWords(kinds)}.`] : []),
    ...(unknownFields ? [`${plural(unknownFields, 'unknown field')} left out.`] : []),
  ];
}

export function describeRedaction({ redaction }: ReportData): { masked: string; withheld: string } {
  const list = (tallies: [string, number][]): string =>
    tallies.map(([name, count]) => `${name} (${formatCount(count)})`).join(', ');
  return {
    masked: list(redaction.masked.map(({ name, count }) => [name, count])) || 'nothing matched a rule',
    withheld: list(redaction.withheld.map(({ kind, count }) => [kind, count])) || 'nothing',
  };
}

/** The first line of a message that says something, short enough for a row. */
export function firstLine(message: string): string {
  const lines = message.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line) && !line.startsWith('[…'));
  return clip(lines[0]?.trim() ?? message, ROW_CHARACTERS);
}

export function shortName({ name }: Step): string {
  return clip(name, ROW_CHARACTERS / 2);
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/\p{Surrogate}$/u, '')}…`;
}

export function headingOfDiagnosis({ outcome, trial, test }: Run): string {
  return (trial && test?.trace ? test.trace.outcome : outcome) === 'failed'
    ? 'Where it broke'
    : 'Where it stopped';
}
