import { createHash } from 'node:crypto';
import { increment } from '../../common/collections.ts';
import { ANY_MARKER } from '../../report/markers.ts';
import { compareText } from '../../report/order.ts';
import { hasProblem } from '../../report/shown-outcome.ts';
import type { Run } from '../../model/report.ts';

const SLUG_CHARACTERS = 60;
const HASH_DIGITS = 10;

/** Every name that `reportFileNames` can give. */
export const REPORT_FILE_NAME = /^[a-z\d][a-z\d-]*-[\da-f]{10}(?:-\d+)?\.html$/;

/**
 * A file name for each run id, made from the masked key of its test or its own. Runs that share a key are
 * numbered, oldest first and failures before the rest, so that a passing or later run renames no failure.
 */
export function reportFileNames(runs: readonly Run[]): Map<string, string> {
  const uses = new Map<string, number>();
  return new Map(
    runs.toSorted(inNamingOrder).map((run) => {
      const stem = stemOf(run);
      const use = increment(uses, stem);
      return [run.id, use === 1 ? `${stem}.html` : `${stem}-${use}.html`];
    }),
  );
}

function inNamingOrder(a: Run, b: Run): number {
  return (
    Number(a.outcome === 'ok') - Number(b.outcome === 'ok') ||
    Number(hasProblem(b) && b.outcome === 'ok') - Number(hasProblem(a) && a.outcome === 'ok') ||
    (a.start ?? Number.MAX_VALUE) - (b.start ?? Number.MAX_VALUE) ||
    compareText(a.id, b.id)
  );
}

/** The hash tells apart what the slug cannot, and rules out "index" and the names that Windows reserves. */
function stemOf({ key, test, trial }: Run): string {
  // Not the job, whose name is another every night.
  const attempt = [trial?.variant, trial?.attempt?.toString()].filter((part) => part !== undefined);
  // A marker's number depends on what else was masked that night.
  const identity = [test?.key ?? key, ...attempt].join('\n').replace(ANY_MARKER, '[redacted]');
  const hash = createHash('sha256').update(identity).digest('hex').slice(0, HASH_DIGITS);
  return [slugOf(test?.name ?? trial?.task ?? key) || 'run', ...attempt.map(slugOf), hash]
    .filter(Boolean)
    .join('-');
}

function slugOf(name: string): string {
  const letters = name.replace(ANY_MARKER, ' ').normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (letters.match(/[a-z\d]+/g) ?? []).join('-').slice(0, SLUG_CHARACTERS).replace(/-$/, '');
}
