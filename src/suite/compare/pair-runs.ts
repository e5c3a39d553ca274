import { groupBy } from '../../common/collections.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import type { InferredPairing } from '../../model/comparison.ts';
import type { Run } from '../../model/report.ts';
import { stableText } from './stable-text.ts';
import type { Structure } from './structure.ts';

export interface Counterpart {
  good: Structure;
  inferred?: InferredPairing;
}

interface Rule {
  by: (side: Structure) => unknown[];
  inferred?: InferredPairing;
  /** The runs that it groups are alike in all that is compared, so any one stands for another. */
  isInterchangeable?: true;
}

const key = ({ run }: Structure): string => withoutMarkerNumbers(run.key);
const place = ({ run }: Structure): string[] => run.sources.map(stableText).sort();

/** From the surest down. A rule pairs what is left, where it singles out one run on each side. */
const BY_KEY: Rule[] = [
  { by: (side) => [key(side)] },
  { by: (side) => [key(side), side.run.id, side.run.sources, side.run.start] },
  { by: (side) => [key(side), side.run.sources], inferred: 'source' },
  { by: (side) => [key(side), place(side)], inferred: 'source' },
  { by: (side) => [key(side), place(side), side.exact], inferred: 'structure', isInterchangeable: true },
  { by: (side) => [key(side), place(side), side.shape], inferred: 'structure' },
  { by: (side) => [key(side), place(side)], inferred: 'structure' },
  { by: (side) => [key(side), side.exact], inferred: 'structure', isInterchangeable: true },
];

const BY_TEST: Rule[] = [{ by: () => [] }, ...BY_KEY].map((rule: Rule) => ({
  ...rule,
  by: (side) => [withoutMarkerNumbers(side.run.test!.key), ...rule.by(side)],
}));

/** The counterpart of each bad run that has one. Order and clock never decide. */
export function pairRuns(good: Structure[], bad: Structure[]): Map<Structure, Counterpart> {
  const counterparts = new Map<Structure, Counterpart>();
  const taken = new Set<Structure>();

  function apply(rules: Rule[], goodPool: Structure[], badPool: Structure[]): void {
    for (const { by, inferred, isInterchangeable } of rules) {
      const nameOf = (side: Structure): string => JSON.stringify(by(side));
      const goodLeft = goodPool.filter((side) => !taken.has(side));
      const badLeft = badPool.filter((side) => !counterparts.has(side));
      const candidates = groupBy(goodLeft, nameOf);
      for (const [name, group] of groupBy(badLeft, nameOf)) {
        const others = candidates.get(name) ?? [];
        if (!isInterchangeable && (group.length > 1 || others.length > 1)) continue;
        for (const [index, other] of others.slice(0, group.length).entries()) {
          const side = group[index]!;
          counterparts.set(side, { good: other, inferred: inferred ?? doubtAbout(other.run, side.run) });
          taken.add(other);
        }
      }
    }
  }

  const tested = (sides: Structure[]): Structure[] => sides.filter(({ run }) => run.test);
  const untested = (sides: Structure[]): Structure[] => sides.filter(({ run }) => !run.test);
  apply(BY_TEST, tested(good), tested(bad));
  // Runs of two different tests are never a pair.
  apply(BY_KEY, untested(good), bad);
  apply(BY_KEY, tested(good), untested(bad));
  return counterparts;
}

/** A conversation's task is in its prompt, which is private and so no part of its key. */
function doubtAbout(good: Run, bad: Run): InferredPairing | undefined {
  const isSure = good.id === bad.id || (good.test && bad.test);
  return !isSure && bad.steps.some(({ kind }) => kind === 'turn') ? 'one-run' : undefined;
}
