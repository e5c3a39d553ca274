// The words that every output shares, so that the page, the Markdown and the terminal agree.
import type { Fact } from '../../model/evidence.ts';
import type {
  Decision,
  Location,
  Outcome,
  ReportData,
  Run,
  RunTest,
  Source,
  Step,
  StepStatus,
  Usage,
} from '../../model/report.ts';
import { describeScores } from './trials.ts';
import { OUTCOMES_WORST_FIRST } from '../../report/outcome.ts';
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

export const NOT_RECORDED = 'not recorded';

export const CONTENT_WARNING =
  'This report includes prompts, answers, tool input and output, and personal files, where it has any. Secrets in them are masked on a best-effort basis: read it before you share it.';

/** How a step or run is shown. A step that is ok but has a warning must not look like a success. */
export type Look = Outcome | StepStatus | 'flagged';

export function lookOf({ status, warning }: Step): Look {
  return status === 'ok' && warning !== undefined ? 'flagged' : status;
}

export const STATUS_WORDS: Record<Look, string> = {
  ok: 'OK',
  flagged: 'Flagged',
  failed: 'Failed',
  stopped: 'Stopped',
  unknown: 'Unknown',
  refused: 'Refused',
  held: 'Held',
  unfinished: 'Unfinished',
};

export function headlineOf(report: ReportData): string {
  if (report.diagnosis) return report.diagnosis.headline;
  if (report.runs.length === 0) return 'No run was found, so there is nothing to judge.';
  if (report.outcome !== 'ok') return 'The trace does not show how the run ended.';
  const subject =
    report.runs.length === 1 ? report.runs[0]!.title : `All ${formatCount(report.runs.length)} runs`;
  const failed = report.runs.reduce(
    (sum, run) => sum + run.steps.filter((step) => step.status === 'failed').length,
    0,
  );
  const after = failed > 0 ? ` after ${plural(failed, 'failed step')}` : '';
  return `${subject} ended OK${after}${report.complete ? '' : ', as far as this incomplete trace shows'}.`;
}

export function describeCompleteness({ sources, complete }: ReportData): string {
  if (sources.length === 0) return 'No trace was read.';
  const total = (count: (source: Source) => number): number =>
    sources.reduce((sum, each) => sum + count(each), 0);
  const read = `${plural(
    total((source) => source.records),
    'record',
  )} read from ${plural(sources.length, 'file')}`;
  if (complete) return `No loss detected: ${read}.`;
  const damaged = total((source) => source.damaged);
  return `Incomplete: ${read}, ${damaged > 0 ? `${formatCount(damaged)} damaged` : 'with gaps or missing ends'}.`;
}

export function describeOutcomes(runs: readonly Run[]): string {
  return OUTCOMES_WORST_FIRST.map(
    (outcome) => [outcome, runs.filter((run) => run.outcome === outcome).length] as const,
  )
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${formatCount(count)} ${outcome === 'ok' ? 'OK' : outcome}`)
    .join(', ');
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

/** What identifies a run. Only the version and the trace id are worth a "not recorded". */
export function runFacts(run: Run): Fact[] {
  if (run.test && !run.test.trace) return [];
  const { name, version } = run.producer;
  const optional = (label: string, value: string | undefined): Fact[] =>
    value === undefined ? [] : [{ label, value }];
  return [
    { label: 'Run', value: run.title },
    ...optional('Variant', run.trial?.variant),
    ...optional('Attempt', run.trial?.attempt?.toString()),
    ...optional(
      'Score',
      run.trial?.scores
        ? describeScores(run.trial.scores)
        : run.trial && !run.test
          ? 'not graded'
          : undefined,
    ),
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
    { label: 'Trace id', value: run.traceId },
    ...optional('Not in this format', run.lacks?.length ? listWords(run.lacks) : undefined),
  ];
}

/** Tells a wrong answer from a run that broke. */
export function describeTraceOfTest({ status, trace }: RunTest): string {
  if (!trace) return 'No trace of this test was found.';
  if (trace.outcome === 'ok')
    return `The traced run itself ended OK${status === 'failed' ? ': only the test failed' : ''}.`;
  const ending =
    trace.outcome === 'unknown'
      ? 'The trace does not show how the run ended'
      : `The traced run ${trace.outcome}`;
  return trace.finding === undefined ? `${ending}.` : `${ending}: ${trace.finding}.`;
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

function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/\p{Surrogate}$/u, '')}…`;
}

export function headingOfDiagnosis(outcome: Outcome): string {
  return outcome === 'failed' ? 'Where it broke' : 'Where it stopped';
}
