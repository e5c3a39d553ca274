import type { JSX } from 'preact';
import { Text } from './Text.tsx';

/** A sentence of ours, in which backticks mark code. */
export function Sentence({ of }: { of: string }): JSX.Element {
  const parts = of.split(/`([^`]+)`/);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 ? (
          <code>
            <Text of={part} />
          </code>
        ) : (
          <Text of={part} />
        ),
      )}
    </>
  );
}
