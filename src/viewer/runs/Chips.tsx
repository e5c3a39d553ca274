import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { countEach } from '../../common/collections.ts';
import { RunStatus } from '../../components/RunStatus.tsx';
import { UnderWay } from '../../components/under-way.ts';
import { Status } from '../../components/Status.tsx';
import { SHOWN_WORST_FIRST } from '../../report/shown-outcome.ts';
import type { Run } from '../../model/report.ts';
import { formatCount, plural } from '../../common/units.ts';
import { isAmong, type RunFilter } from './filter.ts';

const ACTORS_SHOWN = 100;

interface Props {
  runs: readonly Run[];
  filter: RunFilter;
  onChange: (change: RunFilter) => void;
}

export function Chips({ runs, filter, onChange }: Props): JSX.Element {
  const [outcomes, actors] = useMemo(
    () =>
      [
        SHOWN_WORST_FIRST.map((shownAs) => [shownAs, runs.filter((run) => isAmong(run, shownAs))] as const),
        countEach(runs.flatMap(({ actor }) => actor ?? [])),
      ] as const,
    [runs],
  );
  const underWay = useContext(UnderWay);
  const chip = (field: keyof RunFilter, value: string, count: number, label: JSX.Element): JSX.Element => {
    const isOn = filter[field] === value;
    return (
      <button
        class="chip"
        aria-pressed={isOn}
        onClick={() => onChange({ [field]: isOn ? undefined : value })}
      >
        {label} <small>{formatCount(count)}</small>
      </button>
    );
  };
  return (
    <div class="chips">
      <div role="group" aria-label="Filter by outcome">
        {outcomes.map(([outcome, alike]) => {
          if (alike.length === 0) return null;
          // It reads "Under way" when all of its rows do.
          const shown = alike.find((run) => !underWay.has(run)) ?? alike[0]!;
          const label = outcome === 'problem' ? <Status of={outcome} /> : <RunStatus of={shown} />;
          return chip('outcome', outcome, alike.length, label);
        })}
      </div>
      {actors.size > 0 && (
        <div role="group" aria-label="Filter by actor">
          {[...actors]
            .slice(0, ACTORS_SHOWN)
            .map(([actor, count]) => chip('actor', actor, count, <span title={actor}>{actor}</span>))}
          {actors.size > ACTORS_SHOWN && (
            <small>Search finds {plural(actors.size - ACTORS_SHOWN, 'more actor')}.</small>
          )}
        </div>
      )}
    </div>
  );
}
