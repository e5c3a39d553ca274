/* What two runs came to, whichever way they went: their findings, and the files that they changed. */
import { unique } from '../../common/collections.ts';
import { formatCount } from '../../common/units.ts';
import type { ComparedFinding, Comparison } from '../../model/comparison.ts';
import type { Level } from '../../model/finding.ts';
import type { FileChange } from '../../model/call.ts';
import type { Run } from '../../model/report.ts';
import { nameOfFinding } from '../../report/finding-names.ts';
import { compareText } from '../../report/order.ts';
import { findingsOf } from '../../report/shown-outcome.ts';
import { hasTypedSteps } from './common-ground.ts';
import { boundValues } from './rows.ts';
import { stableText } from './stable-text.ts';

export type Results = Pick<Comparison, 'findings' | 'files'>;

const LEVELS: Level[] = ['problem', 'caution'];
const UNCHANGED = 'not changed';

/** Only an agent's runs have either, and not in the report of an earlier release. */
export function compareResults(good: Run, bad: Run): Results {
  if (!hasTypedSteps(good) || !hasTypedSteps(bad)) return {};
  const findings = LEVELS.flatMap((level) => [
    ...findingsOnlyIn(bad, good, level, 'bad'),
    ...findingsOnlyIn(good, bad, level, 'good'),
  ]);
  const files = compareFiles(good, bad);
  return { ...(findings.length > 0 && { findings }), ...(files.length > 0 && { files }) };
}

/** For two runs with no other difference. */
export function describeResults({ findings: [first] = [] }: Results): string | undefined {
  return (
    first && `only ${first.side === 'bad' ? 'this run' : 'the baseline'} shows ${nameOfFinding(first.code)}`
  );
}

function findingsOnlyIn(
  run: Run,
  other: Run,
  level: Level,
  side: ComparedFinding['side'],
): ComparedFinding[] {
  // What a format cannot show may be there all the same.
  const told = new Set<string>([
    ...(other.notChecked ?? []),
    ...(other.observations ?? []).flatMap((each) => (each.level === level ? each.code : [])),
  ]);
  return findingsOf(run, level).flatMap(({ code, finding }) => {
    if (told.has(code)) return [];
    told.add(code);
    return { code, level, side, finding };
  });
}

function compareFiles(good: Run, bad: Run): NonNullable<Results['files']> {
  const [before, after] = [filesOf(good), filesOf(bad)];
  return boundValues(
    unique([...before.keys(), ...after.keys()])
      .map((name) => [before.get(name), after.get(name)] as const)
      .filter(([one, other]) => !one || !other || haveOtherCounts(one, other))
      .map(([one, other]) => ({
        label: (other ?? one)!.path,
        good: describeFile(one),
        bad: describeFile(other),
      }))
      .sort((a, b) => compareText(a.label, b.label)),
  );
}

function filesOf({ changes = [] }: Run): Map<string, FileChange> {
  return new Map(
    changes.filter(({ role }) => role !== 'scratch').map((file) => [stableText(file.path), file]),
  );
}

function haveOtherCounts(one: FileChange, other: FileChange): boolean {
  return (['added', 'removed'] as const).some(
    (count) => one[count] !== undefined && other[count] !== undefined && one[count] !== other[count],
  );
}

function describeFile(file: FileChange | undefined): string {
  if (!file) return UNCHANGED;
  const counts = [
    file.added !== undefined && `+${formatCount(file.added)}`,
    file.removed !== undefined && `−${formatCount(file.removed)}`,
  ];
  return counts.filter(Boolean).join(' ') || 'changed';
}
