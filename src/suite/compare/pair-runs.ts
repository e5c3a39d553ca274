import { groupBy, oncePerKey } from '../../common/collections.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import type { InferredPairing } from '../../model/comparison.ts';
import type { Run } from '../../model/report.ts';
import { shownOutcomeOf } from '../../report/shown-outcome.ts';
import type { Attempted } from '../summary/attempts.ts';
import { isConversation, isKeyedByAgent } from './common-ground.ts';
import { stableText } from './stable-text.ts';
import { Numbering, treeOf, type RunTree } from './run-tree.ts';
import { variantLabels } from './variants.ts';

export interface Counterpart {
  good: Run;
  inferred?: InferredPairing;
}

interface Side {
  run: Run;
  signature: () => Pick<RunTree, 'shape' | 'exact'>;
}

interface Rule {
  by: (side: Side) => unknown[];
  inferred?: InferredPairing;
  /** The runs that it groups are alike in all that is compared, so any one stands for another. */
  isInterchangeable?: true;
  isForAttempts?: true;
}

const key = ({ run }: Side): string => withoutMarkerNumbers(run.key);
const variant = ({ run }: Side): string => withoutMarkerNumbers(run.trial?.variant ?? '');
const agent = ({ run }: Side): string => run.producer.name.split(' ', 1)[0]!;
const paths = ({ run }: Side): string[] => run.sources.map(stableText).sort();

const ALONE: Rule = { by: () => [] };
const SAME_RUN: Rule = { by: ({ run }) => [run.id, run.sources, run.start] };
const BY_PATH: Rule[] = [
  SAME_RUN,
  { by: ({ run }) => [run.sources], inferred: 'source' },
  { by: (side) => [paths(side)], inferred: 'source' },
  { by: (side) => [paths(side), side.signature().exact], inferred: 'structure', isInterchangeable: true },
  { by: (side) => [paths(side), side.signature().shape], inferred: 'structure' },
  { by: (side) => [paths(side)], inferred: 'structure' },
];

/** Tries at one task have no order, so failures meet failures first, and only a surplus is new or fixed. */
const BY_OUTCOME = [
  (side: Side) => [paths(side), shownOutcomeOf(side.run)],
  (side: Side) => [paths(side)],
  (side: Side) => [shownOutcomeOf(side.run)],
  () => [],
].map((by): Rule => ({
  by: (side) => [variant(side), side.run.trial!.suite, ...by(side)],
  inferred: 'attempt',
  isInterchangeable: true,
  isForAttempts: true,
}));

/** From the surest down. A rule pairs what is left, where it singles out one run on each side. */
const RULES: Rule[] = [
  ALONE,
  SAME_RUN,
  ...BY_OUTCOME,
  ...BY_PATH,
  { by: (side) => [side.signature().exact], inferred: 'structure', isInterchangeable: true },
];

/** The same rules, among runs that are equal in one more thing. */
function within(group: (side: Side) => string, rules: Rule[]): Rule[] {
  return rules.map((rule) => ({ ...rule, by: (side) => [group(side), ...rule.by(side)] }));
}

const BY_KEY = within(key, RULES);
const BY_TEST = within(({ run }) => withoutMarkerNumbers(run.test!.key), [ALONE, ...BY_KEY, ...BY_PATH]);

/** The counterpart of each bad run that has one. Order and clock never decide. */
export function pairRuns(goodReport: Attempted, badReport: Attempted): Map<Run, Counterpart> {
  const variants = variantLabels(goodReport, badReport);
  const numbering = new Numbering();
  // A tree is as large as its run, so none is kept, and one is built only where names and paths do not decide.
  const signatureOf = oncePerKey((run: Run) => {
    const { shape, exact } = treeOf(run, numbering);
    return { shape, exact };
  });
  const sideOf = (run: Run): Side => ({ run, signature: () => signatureOf(run) });
  const [good, bad] = [goodReport.runs.map(sideOf), badReport.runs.map(sideOf)];
  const counterparts = new Map<Run, Counterpart>();
  const taken = new Set<Side>();

  function apply(rules: Rule[], goodPool: Side[], badPool: Side[]): void {
    for (const { by, inferred, isInterchangeable, isForAttempts } of rules) {
      const applies = ({ run }: Side): boolean => !isForAttempts || run.trial?.attempt !== undefined;
      const nameOf = (side: Side): string => JSON.stringify([variants.get(side.run), ...by(side)]);
      const goodLeft = goodPool.filter((side) => !taken.has(side) && applies(side));
      const badLeft = badPool.filter((side) => !counterparts.has(side.run) && applies(side));
      if (goodLeft.length === 0 || badLeft.length === 0) continue;
      const candidates = groupBy(goodLeft, nameOf);
      for (const [name, group] of groupBy(badLeft, nameOf)) {
        const others = candidates.get(name) ?? [];
        if (!isInterchangeable && (group.length > 1 || others.length > 1)) continue;
        for (const [index, other] of others.slice(0, group.length).entries()) {
          const side = group[index]!;
          counterparts.set(side.run, {
            good: other.run,
            inferred: inferred ?? doubtAbout(other.run, side.run),
          });
          taken.add(other);
        }
      }
    }
  }

  const tested = (sides: Side[]): Side[] => sides.filter(({ run }) => run.test);
  const untested = (sides: Side[]): Side[] => sides.filter(({ run }) => !run.test);
  apply(BY_TEST, tested(good), tested(bad));
  // Runs of two different tests are never a pair.
  apply(BY_KEY, untested(good), bad);
  apply(BY_KEY, tested(good), untested(bad));
  // Sessions that lie loose in "monday" and "tuesday" are named after those folders, and an earlier release named none.
  const sessions = (sides: Side[]): Side[] => sides.filter(({ run }) => isConversation(run));
  const unnamed = sessions(untested(good)).filter(({ run }) => isKeyedByAgent(run));
  apply(within(agent, BY_PATH), sessions(untested(good)), sessions(bad));
  apply(within(agent, BY_PATH), sessions(tested(good)), sessions(untested(bad)));
  apply(within(agent, [ALONE]), unnamed, sessions(bad));
  return counterparts;
}

/** A conversation with no name has a key that says nothing of its task. */
function doubtAbout(good: Run, bad: Run): InferredPairing | undefined {
  const isSure = good.id === bad.id || (good.test && bad.test);
  const isUnnamed = good.key === 'session' || isKeyedByAgent(good);
  return !isSure && isUnnamed ? 'one-run' : undefined;
}
