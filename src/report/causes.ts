import { append } from '../common/collections.ts';
import { compareText } from './order.ts';
import { nameOfFinding } from './finding-names.ts';
import {
  endingOfTrace,
  findingsOf,
  needsAttention,
  shownOutcomeOf,
  SHOWN_WORST_FIRST,
  type Judged,
  type ShownOutcome,
} from './shown-outcome.ts';
import type { Run, RunTest } from '../model/report.ts';

export interface CauseGroup<T = Run> {
  /** The headline that its runs share, with "…" wherever they differ. */
  cause: string;
  shownAs: ShownOutcome;
  /** By title. */
  runs: T[];
}

type Diagnosed = Judged & Pick<Run, 'id' | 'key' | 'title' | 'diagnosis'>;

const DIFFERS = '…';
const NOT_GRADED = 'Neither a verdict nor an ending was recorded.';
const NO_CAUSE = 'No cause was recorded.';

/** Numbers that name a cause: an exit or error code, and an HTTP error status that counts nothing. */
const TELLING =
  /\b(?:code|status|exit|errno|signal|error|HTTP)[ :=]{1,2}-?\d{1,5}\b|(?<![\w.,:#-])(?:40\d|41[035]|42[29]|50[0-4]|529)\b(?![.,]\d| ?(?:ms|s|%|[kMG]B|[a-z]{3,12}s)\b)/;
const VARYING = [
  /\b\d{4}-\d\d-\d\d[T ][\d:.]{5,18}Z?/,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/,
  /(?<![a-z\d])(?=[a-f]{0,63}\d)[\da-f]{7,64}\b/,
  /(?<![a-z\d])(?=[a-z]{0,63}\d{1,63}[a-z]{1,63}\d)[a-z\d]{12,64}\b/,
  // A digit within a name, as in TS2345 or gpt-4, is part of that name.
  /(?<![\w.]|[a-z]-)\d+(?:[.,]\d+){0,8}(?: ?(?:ms|s|min)\b)?/,
];
const NUMBER_OR_ID = new RegExp(
  `(${TELLING.source})|${VARYING.map((pattern) => pattern.source).join('|')}`,
  'gi',
);

/** The runs that are not ok or have a problem: the worst first, then the larger group, then by cause. */
export function groupByCause<T extends Diagnosed>(runs: readonly T[]): CauseGroup<T>[] {
  const alike = new Map<string, { run: T; parts: string[] }[]>();
  for (const run of runs) {
    if (!needsAttention(run)) continue;
    const parts = partsOf(run);
    const fixed = parts.filter((_, index) => index % 2 === 0);
    append(alike, JSON.stringify([shownOutcomeOf(run), fixed]), { run, parts });
  }
  return Array.from(alike.values(), (members) => ({
    cause: members[0]!.parts
      .map((part, index) => (members.every(({ parts }) => parts[index] === part) ? part : DIFFERS))
      .join(''),
    shownAs: shownOutcomeOf(members[0]!.run),
    runs: members.map(({ run }) => run).sort(byTitle),
  })).sort(
    (a, b) =>
      SHOWN_WORST_FIRST.indexOf(a.shownAs) - SHOWN_WORST_FIRST.indexOf(b.shownAs) ||
      b.runs.length - a.runs.length ||
      compareText(a.cause, b.cause) ||
      byTitle(a.runs[0]!, b.runs[0]!),
  );
}

function byTitle(a: Diagnosed, b: Diagnosed): number {
  return (
    compareText(a.title, b.title) ||
    compareText(a.trial?.variant ?? '', b.trial?.variant ?? '') ||
    (a.trial?.attempt ?? 0) - (b.trial?.attempt ?? 0) ||
    compareText(a.id, b.id)
  );
}

/** The cause in words, cut so that even parts tell it and odd parts may vary within it. */
function partsOf(run: Diagnosed): string[] {
  const [problem] = findingsOf(run, 'problem');
  // By its kind, since its sentence names the run's own commands and tests.
  const shown = problem && `The trace shows ${nameOfFinding(problem.code)}.`;
  const traced = run.test?.status === 'failed' ? endingOfTrace(run) : undefined;
  // A rate limit and an outage are two causes, which only the error tells apart.
  const isToldByError = problem?.code === 'provider-error' && (traced ?? run.test?.message) !== undefined;
  if (run.test?.status === 'failed' && run.trial)
    return traced && (!shown || isToldByError)
      ? splitAtVarying(`Graded as failed. In the trace: ${traced}`)
      : [causeOfFailedGrade(run.test, shown)];
  if (shown && !isToldByError) return [shown];
  if (!run.diagnosis) return [run.trial && !run.test ? NOT_GRADED : NO_CAUSE];
  const { headline, finding } = run.diagnosis;
  // One assertion, such as that the agent succeeded, can fail for many reasons.
  const lead = traced === undefined ? '' : `${headline.replace(/\.$/, '')}. In the trace: `;
  const text = traced === undefined ? headline : `${lead}${traced}`;
  // Only in the finding: an error that happens to use the words of a run's name is still that error.
  const own = ownNameIn((traced && run.test?.trace?.finding) ?? finding, run);
  if (!own) return splitAtVarying(text);
  const start = lead.length + own.start;
  const rest = text.slice(start + own.name.length);
  return [...splitAtVarying(text.slice(0, start)), own.name, ...splitAtVarying(rest)];
}

/** Each task has its own checks, so their names and numbers are no cause. */
function causeOfFailedGrade({ checks }: RunTest, shown: string | undefined): string {
  if (shown) return `Graded as failed. ${shown}`;
  const { targets, failed = 0 } = checks ?? {};
  if (!targets) return 'Graded as failed, with no cause found in the trace.';
  return failed > targets.total - targets.fixed
    ? 'Broke tests that passed before, with no cause found in the trace.'
    : 'Left target tests failing, with no cause found in the trace.';
}

function ownNameIn(
  finding: string,
  { title, key, test }: Diagnosed,
): { name: string; start: number } | undefined {
  // A test's name has replaced the title that the finding may use.
  const whole = test ? key : title;
  // A name may end in a path that stands for it, such as a fixture's provider/variant.
  const lastWord = whole.slice(whole.lastIndexOf(' ') + 1);
  return [whole, ...(lastWord.includes('/') ? [lastWord] : [])]
    .map((name) => ({ name, start: ` ${finding} `.indexOf(` ${name} `) }))
    .find(({ start }) => start >= 0);
}

function splitAtVarying(text: string): string[] {
  const parts: string[] = [];
  let end = 0;
  for (const match of text.matchAll(NUMBER_OR_ID)) {
    if (match[1] !== undefined) continue;
    parts.push(text.slice(end, match.index), match[0]);
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}
