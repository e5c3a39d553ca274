import type { JSX } from 'preact';
import type { Fact } from '../model/evidence.ts';
import { Text } from './Text.tsx';

/** In a narrow pane, a longer value goes below its label. */
const LONG_VALUE = 60;

export function FactList({
  facts,
  layout = 'table',
  minor = [],
}: {
  facts: readonly Fact[];
  layout?: 'table' | 'strip';
  /** The labels of those that only the plain page shows. */
  minor?: readonly string[];
}): JSX.Element {
  return (
    <dl class={`facts-${layout}`}>
      {facts.map(({ label, value, inferred }) => (
        <div
          class={
            minor.includes(label)
              ? 'plain'
              : value !== undefined && value.length > LONG_VALUE
                ? 'long'
                : undefined
          }
        >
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
