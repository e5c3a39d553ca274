import type { JSX } from 'preact';
import type { ComparedValue } from '../../model/comparison.ts';
import { NOT_RECORDED } from '../../model/wording.ts';
import { FactList } from '../FactList.tsx';

/** Whether the two runs were made from the same fixture and commit. */
export function Provenance({ of }: { of: readonly ComparedValue[] }): JSX.Element {
  if (of.length === 0) return <p class="step-summary">Neither run records a fixture or a commit.</p>;
  return <FactList layout="strip" facts={of.map((each) => ({ label: each.label, value: describe(each) }))} />;
}

function describe({ good, bad }: ComparedValue): string | undefined {
  if (good === bad) return good && `unchanged (${good})`;
  const sides = `${good ?? NOT_RECORDED} → ${bad ?? NOT_RECORDED}`;
  return good === undefined || bad === undefined ? sides : `changed: ${sides}`;
}
