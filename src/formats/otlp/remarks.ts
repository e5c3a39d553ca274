import { groupBy } from '../../common/collections.ts';
import type { Remark } from '../../input/source-log.ts';
import { compareText } from '../../report/order.ts';
import type { Location } from '../../model/report.ts';
import { plural } from '../../common/units.ts';

export interface Oddity extends Location {
  code: keyof typeof SENTENCES;
}

const SENTENCES = {
  'missing-parent': (spans: string) =>
    `Found ${spans} whose parent is missing: it was not exported, or had not ended.`,
  'parent-cycle': (spans: string) => `A cycle of parents was cut at ${spans}.`,
  'reused-id': (spans: string) => `Skipped ${spans} with the id of a different span.`,
  repeat: (spans: string) => `Left out ${spans} that had been read already.`,
};

/** One remark for each file and code, at its first line. */
export function remarksOf(oddities: readonly Oddity[]): Remark[] {
  const groups = [...groupBy(oddities, ({ code, path }) => `${code} ${path}`).values()];
  return groups
    .sort(([a], [b]) => compareText(a.code, b.code))
    .map((alike) => {
      const { code, path, line } = alike.reduce((first, each) => (each.line < first.line ? each : first));
      const message = SENTENCES[code](plural(alike.length, 'span'));
      return code === 'repeat' ? { path, note: message } : { path, problem: { code, message, line } };
    });
}
