import type { JSX } from 'preact';
import { plural } from '../common/units.ts';

/** Counts the items of a list past the first `shown`. */
export function Rest({ of, shown }: { of: readonly unknown[]; shown: number }): JSX.Element | null {
  if (of.length <= shown) return null;
  return <p class="absent">{plural(of.length - shown, 'more is', 'more are')} in the report's data.</p>;
}
