import type { JSX } from 'preact';
import { useHighlightedLines } from './highlight.tsx';

export function Code({ text, language = '' }: { text: string; language?: string }): JSX.Element {
  return (
    <pre class="code">
      {useHighlightedLines(text, language).map((line, index) => [index > 0 && '\n', line])}
    </pre>
  );
}
