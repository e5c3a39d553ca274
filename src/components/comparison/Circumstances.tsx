import type { JSX } from 'preact';
import { comparisonCaveats, describeProvenance } from '../../output/wording/comparison.ts';
import type { Comparison } from '../../model/comparison.ts';
import { Text } from '../Text.tsx';

/** Whether the fixture or the commit changed, and what limits the comparison. */
export function Circumstances({ of }: { of: Comparison }): JSX.Element {
  return (
    <p class="circumstances">
      <Text of={[describeProvenance(of), ...comparisonCaveats(of)].join(' ')} />
    </p>
  );
}
