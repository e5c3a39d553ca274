/* What every output says first of a run, and in which order. */
import { sum } from '../../common/collections.ts';
import { formatCount, listWords, plural } from '../../common/units.ts';
import type { Observation, ReportData, Run } from '../../model/report.ts';
import { nameOfFinding } from '../../report/finding-names.ts';
import { leadingRun } from '../../report/outcome.ts';
import {
  endingOfTrace,
  findingsOf,
  isAboutEnding,
  needsAttention,
  shownOutcomeOf,
  worstFirst,
  type ShownOutcome,
} from '../../report/shown-outcome.ts';
import { checkNameOf } from './findings.ts';
import { nameOfRun, type Look } from './report.ts';
import { describeGrade, failedCheckLines } from './trials.ts';

const OTHER_PROBLEMS_TOLD = 3;

const UNDER_WAY = 'That it is under way is inferred: the trace of a run that was killed looks the same.';

export const NO_RUN = 'No run was found, so there is nothing to judge.';

export interface Statement {
  text: string;
  /** Backticks in it mark code. In error text they are only backticks. */
  hasCode?: boolean;
  /** The finding that it tells, whose steps show it. */
  shownBy?: Observation;
}

export interface Remark extends Statement {
  label: string;
  look: Look;
}

export interface Verdict {
  shownAs: ShownOutcome;
  /** `gist` is its start, without any error text. One that `isBare` says no more than `shownAs` does. */
  headline: Statement & { gist?: string; isBare?: true };
  advice?: string;
  /** What else must be known, most serious first. */
  remarks: Remark[];
}

export function verdictOfRun(run: Run): Verdict {
  const { test, diagnosis } = run;
  const problems = findingsOf(run, 'problem');
  // A failed test is the news, and the problem its explanation.
  const lead = test?.status === 'failed' ? undefined : problems[0];
  const headline = lead ? told(lead) : headlineWithoutProblem(run);
  const remarks: (Remark | false | undefined)[] = [
    ...problems
      .filter((each) => each !== lead)
      .map((each): Remark => ({ label: 'Problem', look: 'problem', ...told(each) })),
    lead && diagnosis && { label: 'How it ended', look: run.outcome, text: diagnosis.headline },
    harnessRemark(run, headline),
    traceRemark(run, problems),
    ...findingsOf(run, 'caution').map((each): Remark => ({
      label: 'Caution',
      look: 'flagged',
      ...told(each),
    })),
  ];
  return {
    shownAs: shownOutcomeOf(run),
    headline,
    advice: lead ? undefined : diagnosis?.advice,
    remarks: remarks.filter((each) => !!each),
  };
}

/** That of its leading run. Success is claimed for all runs at once, and only as far as the trace goes. */
export function verdictOfReport({ runs, complete }: ReportData, run = leadingRun(runs)!): Verdict {
  const verdict = verdictOfRun(run);
  if (verdict.shownAs !== 'ok') return verdict;
  const qualified = (text: string): string =>
    complete ? text : text.replace(/\.$/, ', as far as this incomplete trace shows.');
  if (runs.length === 1)
    return { ...verdict, headline: { ...verdict.headline, text: qualified(verdict.headline.text) } };
  const cautioned = runs.filter((each) => findingsOf(each, 'caution').length > 0).length;
  const how = runs.every(({ trial }) => trial) ? 'passed' : `ended OK${afterFailedSteps(runs)}`;
  return {
    shownAs: 'ok',
    headline: { text: qualified(`All ${formatCount(runs.length)} runs ${how}.`) },
    remarks:
      cautioned > 0 ? [{ label: 'Caution', look: 'flagged', text: `In ${plural(cautioned, 'run')}.` }] : [],
  };
}

/** For a run that may still be going: only what the rest of it cannot take back. */
export function whileUnderWay(run: Run): Verdict {
  const { shownAs, headline, remarks } = verdictOfRun(run);
  const noEnd = `${run.title} has no recorded end yet.`;
  if (shownAs !== 'problem') return { shownAs, headline: { text: noEnd }, advice: UNDER_WAY, remarks: [] };
  const problems = remarks.filter(({ look }) => look === 'problem');
  return {
    shownAs,
    headline,
    remarks: [...problems, { label: 'Under way', look: 'unfinished', text: noEnd }],
  };
}

/** The first few problems that a verdict on `leading` leaves untold, and how many more runs have one. */
export function otherProblemsOf(
  runs: readonly Run[],
  leading: Run,
): { first: { run: Run; name: string; problem: Observation }[]; more: number } {
  const others = worstFirst(runs.filter((run) => run !== leading && findingsOf(run, 'problem').length > 0));
  // Those that would otherwise pass for a success come first.
  const first = others
    .sort((a, b) => Number(b.outcome === 'ok') - Number(a.outcome === 'ok'))
    .slice(0, OTHER_PROBLEMS_TOLD)
    .map((run) => ({ run, name: nameOfRun(run), problem: findingsOf(run, 'problem')[0]! }));
  return { first, more: others.length - first.length };
}

/** What the reader must not conclude from silence. */
export function describeBlindSpots({ lacks = [], notChecked = [] }: Run): string | undefined {
  // Where a missing ending matters, the headline says so.
  const lacking = lacks.filter((lack) => lack !== 'ending');
  const sentences = [
    lacking.length > 0 && `This format records no ${listWords(lacking, 'or')}.`,
    notChecked.length > 0 && `Not checked for ${listWords(notChecked.map(nameOfFinding), 'or')}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** For outputs of plain text: all that follows the headline. */
export function linesBelow(run: Run, { advice, remarks }: Verdict): string[] {
  const beside = besideTest(run);
  return [
    ...(beside ? [beside] : []),
    ...(advice ? [advice] : []),
    ...failedCheckLines(run.test, (name) => `✗ ${name}`),
    ...remarks.map(({ label, text }) => `${label}: ${text}`),
  ];
}

/** Of a test and its trace, the one that the headline is not about. A harness's verdict is among the remarks. */
export function besideTest(run: Run): string | undefined {
  const { test, trial } = run;
  if (!test || trial) return undefined;
  if (test.status !== 'failed')
    return needsAttention(run)
      ? `The test itself ${test.status === 'passed' ? 'passed' : 'was skipped'}.`
      : undefined;
  const ending = endingOfTrace(run);
  return ending && `In the trace: ${ending}`;
}

/** In a list of runs below their shared `cause`, cautions and what is only background stay out. */
export function isWorthListing({ look, text }: Remark, cause: string): boolean {
  return look !== 'flagged' && look !== 'unknown' && !cause.endsWith(text);
}

function told(finding: Observation): Statement {
  return { text: finding.finding, hasCode: true, shownBy: finding };
}

function headlineWithoutProblem(run: Run): Verdict['headline'] {
  const { diagnosis, trial, outcome, title, lacks } = run;
  if (diagnosis) return { text: diagnosis.headline, gist: diagnosis.finding };
  if (trial) return { text: `${describeGrade(run.test, trial)}.` };
  const work = describeWork(run);
  if (outcome === 'ok')
    return work
      ? { text: work, hasCode: true }
      : { text: `${title} ended OK${afterFailedSteps([run])}.`, isBare: true };
  if (!lacks?.includes('ending')) return { text: 'The trace does not show how the run ended.', isBare: true };
  const gist = work ?? describeActivity(run);
  return { text: `${gist} Whether it succeeded is not recorded.`, gist, hasCode: true };
}

function harnessRemark({ trial, test }: Run, headline: Statement): Remark | undefined {
  if (!trial || test?.status === 'failed') return undefined;
  const text = `${describeGrade(test, trial)}.`;
  return text === headline.text ? undefined : { label: 'Harness', look: test ? 'ok' : 'ungraded', text };
}

/** Beside a harness's verdict, how the agent itself fared. A JUnit test has its own callout for that. */
function traceRemark(run: Run, problems: readonly Observation[]): Remark | undefined {
  const { trial, test, diagnosis, steps } = run;
  if (!trial || (diagnosis && !test)) return undefined;
  const label = 'In the trace';
  const trace = test?.trace;
  if (trace?.finding !== undefined) {
    const isTold = !trace.message && [...problems, ...findingsOf(run, 'caution')].some(isAboutEnding);
    return isTold ? undefined : { label, look: trace.outcome, text: endingOfTrace(run)! };
  }
  if (problems.length > 0 || steps.length === 0) return undefined;
  const ending = (trace ?? run).outcome === 'ok' ? ' It ended by itself.' : '';
  return { label, look: 'unknown', text: describeWork(run) ?? describeActivity(run) + ending, hasCode: true };
}

/** Only of work that a check has borne out. */
function describeWork({ changes = [], steps }: Run): string | undefined {
  const kept = changes.filter(({ role }) => role !== 'scratch');
  const needingCheck = kept.filter(({ role }) => role !== 'prose');
  const checks = steps.filter(({ call }) => call?.check);
  if (needingCheck.length === 0 || !needingCheck.every(({ isChecked }) => isChecked)) return undefined;
  const last = checks.at(-1);
  if (last?.call?.check?.result !== 'passed') return undefined;
  return `Changed ${plural(kept.length, 'file')}; the last ${checkNameOf(last)} passed after the last edit.`;
}

function describeActivity({ steps, changes = [] }: Run): string {
  const responses = steps.filter(({ type }) => type === 'model').length;
  const calls = steps.filter(({ kind }) => kind === 'call');
  const failed = calls.filter(({ status }) => status === 'failed').length;
  const done = [
    responses > 0 && `gave ${plural(responses, 'response')}`,
    `made ${calls.length > 0 ? plural(calls.length, 'call') : 'no call'}${failed > 0 ? ` (${formatCount(failed)} failed)` : ''}`,
    changes.length > 0 && `changed ${plural(changes.length, 'file')}`,
  ];
  return `The agent ${listWords(done.filter((each) => each !== false))}.`;
}

function afterFailedSteps(runs: readonly Run[]): string {
  const failed = sum(runs.map(({ steps }) => steps.filter(({ status }) => status === 'failed').length));
  return failed > 0 ? ` after ${plural(failed, 'failed step')}` : '';
}
