import type { JSX } from 'preact';
import { Text } from './Text.tsx';

export function Quote({ text }: { text: string }): JSX.Element {
  return (
    <pre>
      <Text of={text} />
    </pre>
  );
}
