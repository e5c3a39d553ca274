import type { JSX } from 'preact';
import { plural } from '../../common/units.ts';
import { nameOfRun } from '../../output/wording/report.ts';
import { Text } from '../Text.tsx';
import { Circumstances } from './Circumstances.tsx';
import type { Pair } from './pairs.ts';
import { ChangedFindings } from './Results.tsx';
import { Sides } from './Sides.tsx';
import { Trend } from './Trend.tsx';

// The page stays small however much changed. The embedded data holds the rest.
const SHOWN = { pairs: 100, open: 5, leadingRows: 300, otherRows: 30 };

/** The id of the first pair's first divergence. */
export const LEADING_DIVERGENCE = 'divergence-1';

/** Pairs that differ, side by side. The verdict above has told the first one's story. */
export function Pairs({ of: pairs }: { of: readonly Pair[] }): JSX.Element {
  return (
    <>
      {pairs.slice(0, SHOWN.pairs).map((pair, index) => (
        <details class="card pair" open={index < SHOWN.open}>
          <summary class="step-line">
            <b>
              <Text of={nameOfRun(pair)} />
            </b>{' '}
            <Trend of={pair.comparison} />
          </summary>
          {index > 0 && (
            <>
              <ChangedFindings of={pair.comparison} />
              <p>
                <Text of={pair.comparison.divergence!.finding} />.
              </p>
              <Circumstances of={pair.comparison} />
            </>
          )}
          <Sides
            pair={pair}
            anchor={`divergence-${index + 1}`}
            rowsShown={index === 0 ? SHOWN.leadingRows : SHOWN.otherRows}
          />
        </details>
      ))}
      {pairs.length > SHOWN.pairs && (
        <p class="absent">
          {plural(pairs.length - SHOWN.pairs, 'more pair')} not shown here; <code>--format json</code> has
          them.
        </p>
      )}
    </>
  );
}
