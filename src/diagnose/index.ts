import type { DraftRun } from '../model/draft.ts';
import type { FindingCode } from '../model/finding.ts';
import type { Lack } from '../model/report.ts';
import { CODES, mostSeriousFirst } from '../report/codes.ts';
import { openChecksOf } from './checks.ts';
import { courseOf, type Course } from './course.ts';
import { badCalls } from './rules/bad-calls.ts';
import { checkNotStarted } from './rules/check-not-started.ts';
import { emptyChange } from './rules/empty-change.ts';
import { failingCheck } from './rules/failing-check.ts';
import { falseSuccess } from './rules/false-success.ts';
import { gaveUp } from './rules/gave-up.ts';
import { limit } from './rules/limit.ts';
import { loop } from './rules/loop.ts';
import { NOTES } from './rules/notes.ts';
import { providerError } from './rules/provider-error.ts';
import { riskyCommand } from './rules/risky-command.ts';
import { stoppedMidTask } from './rules/stopped-mid-task.ts';
import { untestedEdit } from './rules/untested-edit.ts';
import { weakenedTest } from './rules/weakened-test.ts';

const RULES = [
  falseSuccess,
  weakenedTest,
  failingCheck,
  checkNotStarted,
  untestedEdit,
  loop,
  badCalls,
  limit,
  providerError,
  emptyChange,
  stoppedMidTask,
  gaveUp,
  riskyCommand,
  ...NOTES,
];

const NEED_CALLS: FindingCode[] = [
  'false-success',
  'weakened-test',
  'failing-check',
  'check-not-started',
  'untested-edit',
  'loop',
  'bad-calls',
  'empty-change',
  'stopped-mid-task',
  'risky-command',
];
const HIDDEN_BY: Partial<Record<Lack, FindingCode[]>> = {
  steps: NEED_CALLS,
  diffs: ['weakened-test'],
  ending: ['limit', 'provider-error'],
};

/** The run with what the rules find in it. Its steps are depth first. No verdict of a test or harness is looked at. */
export function diagnosed(run: DraftRun): DraftRun {
  const isAgents = run.steps.some(
    ({ kind, type }) => kind === 'call' || kind === 'turn' || type !== undefined,
  );
  if (!isAgents && !run.ending) return run;
  const { course, changes } = courseOf(run);
  const open = openChecksOf(course);
  // The few calls that such a format names tell nothing of what came before or after them.
  const rules = run.lacks?.includes('steps') ? [limit, providerError] : RULES;
  const hits = rules.flatMap((rule) => rule(course, open)).sort(mostSeriousFirst);
  const passed = course.work.findLast(({ check, isBaseline }) => check?.result === 'passed' && !isBaseline);
  const lastPass = passed ? passed.index - Number(passed.signals.editsAfterCheck ?? false) : -1;
  const notChecked = notCheckedIn(run, course).filter((code) => !hits.some((hit) => hit.code === code));
  return {
    ...run,
    ...(hits.length > 0 && { hits }),
    ...(notChecked.length > 0 && { notChecked }),
    ...(changes.length > 0 && {
      changes: course.files.map(({ role, lastEdit }, index) => ({
        ...changes[index]!,
        role,
        isChecked: lastEdit === undefined ? undefined : lastEdit <= lastPass,
      })),
    }),
  };
}

function notCheckedIn({ lacks = [], steps }: DraftRun, { work }: Course): FindingCode[] {
  // Spans hold what a tool was given and returned only if their producer was told to record it.
  const isBare =
    steps.some(({ call, span }) => call && span) && work.every(({ signals }) => signals.output === undefined);
  const hidden = new Set(isBare ? NEED_CALLS : lacks.flatMap((lack) => HIDDEN_BY[lack] ?? []));
  return CODES.filter((code): code is FindingCode => hidden.has(code as FindingCode));
}
