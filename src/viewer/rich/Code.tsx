import type { JSX } from 'preact';
import { useHighlightedLines } from './highlight.tsx';

const DIFF_LINES: Record<string, string> = { '+': 'is-ok', '-': 'is-failed', '@': 'is-unknown' };

export function Code({ text, language = '' }: { text: string; language?: string }): JSX.Element {
  return language === 'diff' || language === 'patch' ? (
    <Diff text={text} />
  ) : (
    <Source {...{ text, language }} />
  );
}

function Source({ text, language }: { text: string; language: string }): JSX.Element {
  return (
    <pre class="code">
      {useHighlightedLines(text, language).map((line, index) => [index > 0 && '\n', line])}
    </pre>
  );
}

/** Lines of one kind share an element. */
function Diff({ text }: { text: string }): JSX.Element {
  const stretches: { look?: string; text: string }[] = [];
  for (const line of text.split(/(?<=\n)/)) {
    const [last, look] = [stretches.at(-1), DIFF_LINES[line.charAt(0)]];
    if (last && last.look === look) last.text += line;
    else stretches.push({ look, text: line });
  }
  return (
    <pre class="code diff">
      {stretches.map((stretch) => (
        <span class={stretch.look}>{stretch.text}</span>
      ))}
    </pre>
  );
}
