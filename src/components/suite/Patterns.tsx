import type { JSX } from 'preact';
import { plural } from '../../common/units.ts';
import { describeUnexplained, formatShare } from '../../output/wording/suite.ts';
import type { Overview } from '../../suite/summary/index.ts';
import type { Pattern } from '../../suite/summary/patterns.ts';
import { Text } from '../Text.tsx';
import { Link, type SuiteAddress } from './links.tsx';

const SHOWN = { unfolded: 6, all: 50, errors: 3 };

export function Patterns({ suite }: { suite: Overview }): JSX.Element | null {
  const { ranked, errors, unexplained } = suite.patterns;
  if (ranked.length + errors.length + suite.failed === 0) return null;
  const folded = ranked.slice(SHOWN.unfolded, SHOWN.all);
  return (
    <section class="card panel patterns" aria-labelledby="patterns">
      <h2 id="patterns">Patterns</h2>
      {ranked.length > 0 && <Table of={ranked.slice(0, SHOWN.unfolded)} suite={suite} />}
      {folded.length > 0 && (
        <details>
          <summary>{plural(folded.length, 'more pattern')}</summary>
          <Table of={folded} suite={suite} />
        </details>
      )}
      {suite.failed > 0 && (
        <p>
          <Link to={unexplained.size > 0 ? only({ show: 'unexplained' }) : undefined}>
            {describeUnexplained(suite)}
          </Link>
          .
        </p>
      )}
      {errors.slice(0, SHOWN.errors).map(({ name, attempts }) => (
        <p class="clipped" title={name}>
          <span class="status is-error">{plural(attempts.size, 'error')}:</span>{' '}
          <Link to={only({ pattern: name })}>
            <Text of={name} />
          </Link>
        </p>
      ))}
    </section>
  );
}

function only(filter: SuiteAddress): SuiteAddress {
  return { find: undefined, show: undefined, pattern: undefined, ...filter };
}

function Table({ of, suite }: { of: readonly Pattern[]; suite: Overview }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Cause or finding</th>
          <th scope="col">Of failures</th>
          <th scope="col">Of passes</th>
        </tr>
      </thead>
      <tbody>
        {of.map(({ name, failures, passes, explains }) => (
          <tr class={explains || failures === 0 ? undefined : 'explains-nothing'}>
            <th
              scope="row"
              title={explains ? name : `${name}: no more common among failures than among passes`}
            >
              <Link class="clipped" to={only({ pattern: name })}>
                <Text of={name} />
              </Link>
            </th>
            <Share look="failed" count={failures} total={suite.failed} />
            <Share look="ok" count={passes} total={suite.patterns.tracedPasses} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Share({ look, count, total }: { look: string; count?: number; total: number }): JSX.Element {
  if (count === undefined || total === 0) return <td class="share">–</td>;
  return (
    <td class={`share is-${look}`} title={`${count} of ${total}`}>
      <span>{formatShare(count / total)}</span>
      <svg width="52" height="8" aria-hidden="true">
        <rect class="track" width="100%" height="8" rx="2" />
        <rect width={`${((100 * count) / total).toFixed(1)}%`} height="8" rx="2" />
      </svg>
    </td>
  );
}
