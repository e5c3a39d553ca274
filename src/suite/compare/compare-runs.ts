import { capitalised } from '../../common/units.ts';
import { describeMove } from '../../output/wording/comparison.ts';
import type { Comparison, RunSummary } from '../../model/comparison.ts';
import type { Outcome, Run } from '../../model/report.ts';
import { summaryOfRun } from '../../report/run-summary.ts';
import { hasProblem } from '../../report/shown-outcome.ts';
import { alignSteps, isPaired, type AlignedRow } from './align-steps.ts';
import { commonGround, hasTypedSteps, haveUnlikeSteps } from './common-ground.ts';
import {
  firstDifference,
  comparableMoves,
  rowOfMove,
  type Explanation,
  type Difference,
} from './divergence.ts';
import { describeChange } from './sentences.ts';
import { compareProvenance } from './provenance.ts';
import { compareResults, describeResults, type Results } from './results.ts';
import { firstRouteChange, type RouteChange } from './routes.ts';
import { boundRows, comparedValues } from './rows.ts';
import { haveOtherMessages } from './stable-text.ts';
import { Numbering, treeOf } from './run-tree.ts';
import { changedTraits, traitsOfRun, type TraitChange } from './traits.ts';

const NO_MOVE = 'no move here';

export function compareRuns(good: Run, bad: Run): Comparison {
  if (isUntraced(good) || isUntraced(bad))
    return {
      ...compareVerdicts(summaryOfRun(good), bad, isUntraced(good), haveOtherMessages(good.test, bad.test)),
      provenance: compareProvenance(good, bad),
    };

  if (haveUnlikeSteps(good, bad)) return compareOutcomes(good, bad);

  const results = compareResults(good, bad);
  if (lacksSteps(good) !== lacksSteps(bad)) return compareWithoutSteps(good, bad, results);

  const [goodWork, badWork] = commonGround(good, bad);
  const numbering = new Numbering();
  const [before, after] = [treeOf(goodWork, numbering), treeOf(badWork, numbering)];
  const { rows: aligned, isApproximate } = alignSteps(before, after);
  const route = firstRouteChange(
    comparableMoves(good, aligned, 'good'),
    comparableMoves(bad, aligned, 'bad'),
  );
  const changes = [
    ...changeOfFact('Outcome', good.outcome, bad.outcome),
    ...(route ? noteRoute(aligned, route) : []),
    ...changedTraits(traitsOfRun(before.run), traitsOfRun(after.run)),
  ];
  const difference = firstDifference(aligned, route);
  // Such a format may still have a step for an error or a denial.
  if (lacksSteps(bad) && !difference?.isDecisive) return compareWithoutSteps(good, bad, results);
  const found = withVerdict(difference, good, bad, changes, results);
  const { rows, row } = boundRows(aligned, found?.row);
  const stepId = aligned[found?.row ?? -1]?.bad?.step.id;
  return {
    ...trendOf(summaryOfRun(good), bad),
    good: summaryOfRun(good),
    provenance: compareProvenance(good, bad),
    ...(found && {
      divergence: {
        finding: capitalised(found.finding),
        ...(row !== undefined && { row }),
        ...(stepId !== undefined && { stepId }),
      },
    }),
    ...results,
    changes: comparedValues(changes),
    rows,
    ...(isApproximate && { approximate: true }),
    ...(lacksSteps(bad) && { lacksSteps: true }),
  };
}

function compareOutcomes(good: Run, bad: Run): Comparison {
  const changes = changeOfFact('Outcome', good.outcome, bad.outcome);
  // Where two releases judge one trace differently, the work is still the same.
  const isSame = isSameTrace(good, bad) && good.test?.status === bad.test?.status;
  // An earlier release looked for no problem, so that none is gone on its side.
  const before = isSame
    ? summaryOfRun(bad)
    : hasTypedSteps(good)
      ? { outcome: good.outcome }
      : summaryOfRun(good);
  const lead = describeVerdicts(before.outcome, bad.outcome, haveOtherMessages(good.test, bad.test));
  return {
    ...trendOf(before, bad),
    good: summaryOfRun(good),
    provenance: compareProvenance(good, bad),
    ...(lead && { divergence: { finding: `${lead}; the steps were not compared` } }),
    changes: comparedValues(changes),
    rows: [],
    outcomeOnly: true,
  };
}

function lacksSteps({ lacks }: Run): boolean {
  return lacks?.includes('steps') ?? false;
}

function compareWithoutSteps(good: Run, bad: Run, { findings }: Results): Comparison {
  const [before, after] = [good, bad].map(({ diagnosis }) => diagnosis?.headline);
  const lead =
    describeVerdicts(good.outcome, bad.outcome, haveOtherMessages(good.test, bad.test)) ??
    (haveOtherMessages({ message: before }, { message: after })
      ? 'The run ended in another way than the baseline'
      : describeResults({ findings }));
  return {
    ...trendOf(summaryOfRun(good), bad),
    good: summaryOfRun(good),
    provenance: compareProvenance(good, bad),
    ...(lead && { divergence: { finding: capitalised(lead) } }),
    ...(findings && { findings }),
    changes: comparedValues(changeOfFact('Outcome', good.outcome, bad.outcome)),
    rows: [],
    lacksSteps: true,
  };
}

function isSameTrace(a: Run, b: Run): boolean {
  return a.id === b.id && a.start !== undefined && a.start === b.start && a.duration === b.duration;
}

function describeVerdicts(good: Outcome, bad: Outcome, isMessageNew: boolean): string | undefined {
  if (good !== bad) return describeFlip(good, bad);
  return isMessageNew ? 'The test failed with another message than in the baseline' : undefined;
}

/** For a test that left no trace on one side or both. */
export function compareVerdicts(
  good: RunSummary,
  bad: Run,
  isGoodUntraced: boolean,
  isMessageNew = false,
): Comparison {
  const changes = changeOfFact('Outcome', good.outcome, bad.outcome);
  const untraced = isUntraced(bad) ? 'the test left no trace' : 'the baseline has no trace of the test';
  const lead = describeVerdicts(good.outcome, bad.outcome, isMessageNew) ?? 'The verdict is the same';
  const differs = changes.length > 0 || isMessageNew || isGoodUntraced !== isUntraced(bad);
  return {
    ...trendOf(good, bad),
    good,
    provenance: compareProvenance(undefined, bad),
    ...(differs && { divergence: { finding: `${lead}; ${untraced}, so no steps were compared` } }),
    changes: comparedValues(changes),
    rows: [],
  };
}

function isUntraced({ test }: Run): boolean {
  return test !== undefined && test.trace === undefined;
}

function trendOf(
  good: Pick<RunSummary, 'outcome' | 'problem'>,
  bad: Run,
): Pick<Comparison, 'status' | 'problem'> {
  if (bad.outcome !== 'ok') return { status: good.outcome === 'ok' ? 'new-failure' : 'still-failing' };
  const wasOk = good.outcome === 'ok' && !good.problem;
  if (hasProblem(bad)) return { status: wasOk ? 'new-failure' : 'still-failing', problem: true };
  return { status: wasOk ? 'still-ok' : 'fixed' };
}

/** Puts the change on the step during which it was seen. Returns it for the run when there is no such pair. */
function noteRoute(aligned: AlignedRow[], route: RouteChange): TraitChange[] {
  const { good, bad } = route;
  const changes = changeOfFact(
    'Route',
    good ? describeMove(good) : NO_MOVE,
    bad ? describeMove(bad) : NO_MOVE,
  );
  const row = aligned[rowOfMove(aligned, route) ?? -1];
  if (!good || !bad || !row || !isPaired(row)) return changes;
  row.type = 'changed';
  row.changes = [...changes, ...row.changes];
  return [];
}

/** A detail or a retry must not pass for the reason why the verdict flipped. */
function withVerdict(
  found: Difference | undefined,
  good: Run,
  bad: Run,
  changes: TraitChange[],
  results: Results,
): Explanation | undefined {
  if (found?.isDecisive) return found;
  if (good.outcome !== bad.outcome) {
    const flip = describeFlip(good.outcome, bad.outcome);
    return found
      ? {
          ...found,
          finding: `${flip}, although the steps differ only in detail. ${capitalised(found.finding)}`,
        }
      : { finding: `${flip}, although no step differs` };
  }
  if (found) return found;
  if (haveOtherMessages(good.test, bad.test))
    return { finding: 'No step differs, but the test failed with another message than in the baseline' };
  const other = describeResults(results) ?? (changes[0] && describeChange(changes[0]));
  return other === undefined ? undefined : { finding: `No step differs, but ${other}` };
}

function describeFlip(good: Outcome, bad: Outcome): string {
  return `The verdict flipped from ${good} to ${bad}`;
}

function changeOfFact(label: string, good: string | undefined, bad: string | undefined): TraitChange[] {
  const [before, after] = [good, bad].map((value) =>
    value === undefined ? undefined : { type: 'fact' as const, label, value },
  );
  return good === bad ? [] : [{ label, good: before, bad: after }];
}
