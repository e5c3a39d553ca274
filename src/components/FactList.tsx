import type { JSX } from 'preact';
import type { Fact } from '../model/evidence.ts';
import { Text } from './Text.tsx';

export function FactList({
  facts,
  layout = 'table',
}: {
  facts: readonly Fact[];
  layout?: 'table' | 'strip';
}): JSX.Element {
  return (
    <dl class={`facts-${layout}`}>
      {facts.map(({ label, value, inferred }) => (
        <div>
          <dt>{label}</dt>
          <dd>
            <Text of={value} />
            {inferred && <Inferred />}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Inferred(): JSX.Element {
  return (
    <>
      {' '}
      <span class="tag">inferred</span>
    </>
  );
}
