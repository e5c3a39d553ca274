import { groupBy } from '../../common/collections.ts';
import type { ComparedValue } from '../../model/comparison.ts';

/** A value that comes from a piece of evidence is labelled "title: subject". */
const SEPARATOR = ': ';

export interface ValueGroup {
  /** What the labels of several values began with, and now lack. */
  title?: string;
  values: ComparedValue[];
}

export function groupValues(values: readonly ComparedValue[]): ValueGroup[] {
  const groups = groupBy(values, (value) => titleOf(value) ?? value);
  return Array.from(groups, ([title, members]) => {
    if (typeof title !== 'string' || members.length === 1) return { values: members };
    const start = title.length + SEPARATOR.length;
    return { title, values: members.map((value) => ({ ...value, label: value.label.slice(start) })) };
  });
}

function titleOf({ label }: ComparedValue): string | undefined {
  const end = label.indexOf(SEPARATOR);
  return end > 0 ? label.slice(0, end) : undefined;
}
