import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Sentence } from '../../../components/Sentence.tsx';
import type { Document, Span } from '../../../instructions/queries/answers.ts';
import type { UnsentLines } from '../../../instructions/resolution.ts';
import { formatCount } from '../../../common/units.ts';
import { languageOf, useHighlightedLines } from '../../rich/highlight.tsx';
import { handleKey, listKeys } from '../../shared/shortcuts.ts';
import { addressOfFile, useDebugger } from '../state.ts';
import { holdsLine } from '../lines.ts';
import { follow, NavigateButton } from '../parts/links.tsx';

const BUTTON_BELOW_LINE = 24;

/** Lines are real elements, so that text can be selected and found; a longer file is shown in parts. */
const LINES_PER_PART = 3000;

interface Props {
  file: Document;
  text: string;
  spans: readonly Span[];
  unsent: readonly UnsentLines[];
}

export function SourceLines({ file, text, spans, unsent }: Props): JSX.Element {
  const state = useDebugger();
  const { navigate } = state;
  const lines = useHighlightedLines(text.replace(/\n$/, ''), languageOf(file.path));
  const selected = Math.min(state.line ?? 0, lines.length);
  const spanAt = useMemo(() => {
    const byLine = new Array<Span | undefined>(lines.length + 1);
    for (const span of spans) byLine.fill(span, span.lineStart, span.lineEnd + 1);
    return byLine;
  }, [spans]);

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(scroller.current!), [selected]);
  const select = (line: number): void => navigate(addressOfFile(file.path, line), 'line');
  const askWhy = (line: number): void => follow(state, { ...addressOfFile(file.path, line), mode: 'trace' });
  const keys = {
    ...listKeys(selected - 1, lines.length, (position) => select(position + 1)),
    Enter: () => askWhy(selected || 1),
  };
  const skipped = Math.floor(Math.max(0, selected - 1) / LINES_PER_PART) * LINES_PER_PART;
  const end = skipped + LINES_PER_PART;

  return (
    <div
      ref={scroller}
      class="source-lines"
      role="group"
      aria-label={`Source of ${file.path}${selected ? `, at line ${selected}` : ''}`}
      tabIndex={0}
      onKeyDown={(event) => event.target === event.currentTarget && handleKey(event, keys)}
    >
      {skipped > 0 && (
        <NavigateButton class="show-more" to={addressOfFile(file.path, skipped)}>
          Show earlier lines
        </NavigateButton>
      )}
      {lines.slice(skipped, end).map((content, offset) => {
        const line = skipped + offset + 1;
        const span = spanAt[line];
        const stretch = unsent.find((each) => holdsLine(each, line));
        const classes = [
          'source-line',
          span && 'in-span',
          span?.lineStart === line && 'span-start',
          span?.lineEnd === line && 'span-end',
          span && span === spanAt[selected] && 'span-selected',
          stretch && 'unsent',
        ];
        return [
          stretch?.lineStart === line && (
            <p class="unsent-note is-flagged">
              <b class="status">{stretch.verdict.summary}</b> <Sentence of={stretch.verdict.reason} />
            </p>
          ),
          <div
            class={classes.filter(Boolean).join(' ')}
            data-line={line}
            aria-current={line === selected || undefined}
            onClick={(event) => (event.target instanceof HTMLButtonElement ? askWhy(line) : select(line))}
          >
            <code>{content}</code>
            <button class="primary" tabIndex={line === selected ? 0 : -1}>
              Why is this here?
            </button>
          </div>,
        ];
      })}
      {end < lines.length && (
        <NavigateButton class="show-more" to={addressOfFile(file.path, end + 1)}>
          Show the lines after {formatCount(end)}
        </NavigateButton>
      )}
    </div>
  );
}

/** Scrolls the pane alone, never the page, and only when the line is out of sight. */
function reveal(scroller: HTMLElement): void {
  const line = scroller.querySelector<HTMLElement>('.source-line[aria-current]');
  if (!line) return;
  const top = line.offsetTop - scroller.scrollTop;
  if (top < 0 || top + line.offsetHeight + BUTTON_BELOW_LINE > scroller.clientHeight)
    scroller.scrollTop = line.offsetTop - scroller.clientHeight / 3;
}
