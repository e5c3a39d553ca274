import type { JSX } from 'preact';
import { FactList } from '../../../components/FactList.tsx';
import { Status } from '../../../components/Status.tsx';
import { Text } from '../../../components/Text.tsx';
import { sum } from '../../../common/collections.ts';
import type { Route } from '../../../model/report.ts';
import { formatCount, plural } from '../../../common/units.ts';
import type { RunModel } from '../../run-model.ts';
import { nameOf } from './position-name.ts';
import { isCutOffAt, stopsAt } from './stops.ts';

const STOPS_SHOWN = 3;

export function TransitionCard({ model, frame }: { model: RunModel; frame: number }): JSX.Element {
  const { from, to, route, alternatives } = model.run.transitions[frame]!;
  const stops = stopsAt(model, frame);
  const isCutOff = isCutOffAt(model, frame);
  const unlisted = sum(stops.slice(STOPS_SHOWN).map(({ count }) => count));
  const facts = [
    { label: 'Status', value: to.state },
    ...(to.node === undefined
      ? []
      : [{ label: 'Selected route', value: route && describeRoute(route, false) }]),
    {
      label: 'Not taken',
      value: alternatives.map((each) => describeRoute(each, true)).join('\n') || 'none recorded',
    },
  ];
  return (
    <div class="transition" tabIndex={0}>
      <h2>
        <small>Transition {formatCount(frame + 1)}</small> <Text of={from ? nameOf(from) : 'start'} /> →{' '}
        <Text of={nameOf(to)} />
      </h2>
      <FactList facts={facts} />
      {isCutOff && (
        <p class="stop is-unfinished">
          <Status of="unfinished" /> Work here has no recorded end.
        </p>
      )}
      {stops.slice(0, STOPS_SHOWN).map(({ status, state, node, code, message, count }, index) => (
        <p class={`stop is-${status}`}>
          <Status of={status} /> {index > 0 ? 'Earlier, the' : 'The'} loop stopped{node && ` at ${node}`}
          {state !== status && ` (${state})`}
          {count > 1 && `, ${formatCount(count)} times`}. <code>{code}</code>{' '}
          {message && (
            <small>
              <Text of={message} />
            </small>
          )}
        </p>
      ))}
      {unlisted > 0 && <p class="absent">{plural(unlisted, 'earlier stop')} here</p>}
    </div>
  );
}

function describeRoute({ node, reason, availability, id }: Route, withNode: boolean): string {
  const why = [reason ?? id, availability && `(${availability})`].filter(Boolean).join(' ');
  return withNode && node ? `${node}: ${why}` : why;
}
