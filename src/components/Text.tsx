import escaped from 'escape-string-regexp';
import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { NOT_RECORDED } from '../output/wording/report.ts';

const MARKER = /(\[redacted(?::[\w -]+(?:#\d+)?)?\])/;
const MOST_HIGHLIGHTS = 50;

/** The text that the reader is searching for. */
export const Highlighted = createContext('');

/** Text from a trace, with its redaction markers and search hits set apart. No text reads "not recorded". */
export function Text({ of }: { of: string | undefined }): JSX.Element {
  const query = useContext(Highlighted);
  if (of === undefined) return <span class="absent">{NOT_RECORDED}</span>;
  const parts = of.split(MARKER).map((part) => highlight(part, query));
  return <>{parts.map((part, index) => (index % 2 ? <span class="masked">{part}</span> : part))}</>;
}

function highlight(text: string, query: string): ComponentChildren {
  if (query === '') return text;
  const parts = text.split(new RegExp(`(${escaped(query)})`, 'i'));
  const marked = parts
    .slice(0, 2 * MOST_HIGHLIGHTS)
    .map((part, index) => (index % 2 ? <mark>{part}</mark> : part));
  return [marked, parts.slice(2 * MOST_HIGHLIGHTS).join('')];
}
