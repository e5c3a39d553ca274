import type { JSX } from 'preact';
import { FactList } from '../../components/FactList.tsx';
import { Status } from '../../components/Status.tsx';
import { Text } from '../../components/Text.tsx';
import type { Route, Run, Stop } from '../../model/report.ts';
import { formatCount, plural } from '../../model/units.ts';
import { frameAtEvent } from './frames.ts';
import { nameOf } from './graph-layout.ts';

const STOPS_SHOWN = 3;

export function stopsAt(run: Run, frame: number): Stop[] {
  return run.stops.filter((stop) => frameAtEvent(run, stop.event) === frame);
}

export function TransitionCard({ run, frame }: { run: Run; frame: number }): JSX.Element {
  const { from, to, route, alternatives } = run.transitions[frame]!;
  const stops = stopsAt(run, frame);
  const facts = [
    { label: 'Status', value: to.state },
    ...(to.node === undefined
      ? []
      : [{ label: 'Selected route', value: route && describeRoute(route, false) }]),
    {
      label: 'Not taken',
      value: alternatives.map((each) => describeRoute(each, true)).join('\n') || 'no alternative',
    },
  ];
  return (
    <div class="transition" tabIndex={0}>
      <h3>
        <small>Transition {formatCount(frame + 1)}</small> <Text of={from ? nameOf(from) : 'start'} /> →{' '}
        <Text of={nameOf(to)} />
      </h3>
      <FactList facts={facts} />
      {stops.length > STOPS_SHOWN && (
        <p class="absent">{plural(stops.length - STOPS_SHOWN, 'earlier stop')} here</p>
      )}
      {stops.slice(-STOPS_SHOWN).map(({ status, state, node, code, message }) => (
        <p class={`stop is-${status}`}>
          <Status of={status} /> The loop stopped{node && ` at ${node}`}
          {state !== status && ` (${state})`}. <code>{code}</code>{' '}
          {message && (
            <small>
              <Text of={message} />
            </small>
          )}
        </p>
      ))}
    </div>
  );
}

function describeRoute({ node, reason, availability, id }: Route, withNode: boolean): string {
  const why = [reason ?? id, availability && `(${availability})`].filter(Boolean).join(' ');
  return withNode && node ? `${node}: ${why}` : why;
}
