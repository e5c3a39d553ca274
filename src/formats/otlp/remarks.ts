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

/** One finding for each file and code, at its first line. */
export function remarksOf(oddities: readonly Oddity[]): Remark[] {
  const groups = new Map<string, Oddity & { count: number }>();
  for (const oddity of oddities) {
    const key = `${oddity.code} ${oddity.path}`;
    const group = groups.get(key) ?? { ...oddity, count: 0 };
    group.count++;
    group.line = Math.min(group.line, oddity.line);
    groups.set(key, group);
  }
  const sorted = [...groups.values()].sort((a, b) => compareText(a.code, b.code));
  return sorted.map(({ code, path, line, count }) => {
    const message = SENTENCES[code](plural(count, 'span'));
    return code === 'repeat' ? { path, note: message } : { path, problem: { code, message, line } };
  });
}
