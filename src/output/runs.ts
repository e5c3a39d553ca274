import type { Content, Evidence, Withheld } from '../model/evidence.ts';
import { outline } from '../report/outline.ts';
import type { Report, Run, Step } from '../model/report.ts';
import { formatCount, formatDuration, formatTime } from '../common/units.ts';
import { describeDecision, describeSize, nameOfRun, STATUS_WORDS } from './wording/report.ts';
import { describeBlindSpots, linesBelow, verdictOfRun } from './wording/verdict.ts';
import { findingsOf } from '../report/shown-outcome.ts';
import { stepLines } from './step-lines.ts';

const IO_CHARACTERS = 1000;

export interface RunsQuery {
  /** An actor as a run shows it, or just its type or its name. */
  actor?: string;
  /** Keep what each call was given and answered. */
  io?: boolean;
}

/** An actor is often an e-mail address, which the report masks, so it is also compared as recorded. */
export function queryRuns(
  report: Report,
  { actor, io }: RunsQuery,
  recordedActors: readonly (string | undefined)[] = [],
): Run[] {
  const narrow = (evidence: Evidence[]): Evidence[] =>
    io ? evidence.map(bounded) : evidence.filter((each) => !isIo(each));
  return report.runs
    .filter(
      (run, index) =>
        actor === undefined || isActor(run.actor, actor) || isActor(recordedActors[index], actor),
    )
    .map((run) => ({
      ...run,
      steps: run.steps.map((step) => ({ ...step, evidence: narrow(step.evidence) })),
    }));
}

export function runsAsText(runs: readonly Run[]): string {
  return runs.map((run) => `${runLines(run).join('\n')}\n`).join('\n');
}

function isActor(actor: string | undefined, wanted: string): boolean {
  if (actor === undefined) return false;
  const [, name = '', type = ''] = /^(.*) \(([^()]*)\)$/.exec(actor) ?? [];
  return [actor, type, name, `${type}:${name}`].some((form) => form.toLowerCase() === wanted.toLowerCase());
}

function isIo(evidence: Evidence): evidence is Content | Withheld {
  return 'kind' in evidence && (evidence.kind === 'input' || evidence.kind === 'output');
}

function bounded(evidence: Evidence): Evidence {
  if (!isIo(evidence) || evidence.type !== 'content') return evidence;
  const text = evidence.text.replace(/\s+/g, ' ');
  const cut = `${text.slice(0, IO_CHARACTERS).toWellFormed()}… (cut at ${formatCount(IO_CHARACTERS)} characters)`;
  return { ...evidence, text: text.length > IO_CHARACTERS ? cut : text };
}

function runLines(run: Run): string[] {
  const about = [
    run.actor && `by ${run.actor}`,
    run.start !== undefined && formatTime(run.start),
    run.duration !== undefined && formatDuration(run.duration),
    describeSize(run),
    `id ${run.id}`,
  ];
  const verdict = verdictOfRun(run);
  const body = [
    about.filter(Boolean).join(' · '),
    !verdict.headline.isBare && verdict.headline.text,
    ...linesBelow(run, verdict),
    describeBlindSpots(run),
    ...findingsOf(run, 'note').map(({ finding }) => finding),
    ...stepLines(outline(run, Infinity), ioLines),
    ...run.decisions.map((decision) => `Decision: ${describeDecision(decision)}`),
  ];
  return [
    `${STATUS_WORDS[verdict.shownAs].toUpperCase()}  ${nameOfRun(run)}`,
    ...body.filter(Boolean).map((line) => `  ${line}`),
  ];
}

function ioLines(step: Step): string[] {
  return step.evidence
    .filter(isIo)
    .map((each) => `${each.title}: ${'text' in each ? each.text : each.shape}`);
}
