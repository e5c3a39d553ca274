import type { JSX } from 'preact';
import { useContext, useEffect, useMemo, useState } from 'preact/hooks';
import { formatBytes, plural } from '../../../common/units.ts';
import { BreachesInFile } from '../../session/Breaches.tsx';
import { DebuggerExtras } from '../extras.ts';
import { useDebugger } from '../state.ts';
import { NavigateButton } from '../parts/links.tsx';
import { State, Withheld } from '../parts/labels.tsx';
import { SourceLines } from './SourceLines.tsx';

const LONGEST_PHRASE = 400;

export function SourceMode(): JSX.Element {
  const { queries, context, document, line, history, navigate } = useDebugger();
  const { actionAt } = useContext(DebuggerExtras);
  const source = useMemo(
    () => document && queries.source(context, document.path),
    [queries, context, document],
  );
  const phrase = useSelectedPhrase();
  if (!source) return <p class="empty">Choose a file to read its source.</p>;

  const { document: file, text, spans, unsent = [] } = source;
  return (
    <>
      <div class="mode-strip source-head">
        <h2 class="path">{file.path}</h2>
        <State of={file} />
        <small>
          {formatBytes(file.bytes)}, {plural(spans.length, 'span')}
        </small>
        {actionAt?.(file.path, line)}
      </div>
      {history && <BreachesInFile history={history} navigate={navigate} path={file.path} />}
      {text === undefined ? (
        <div class="mode-body">
          <Withheld of={file} />
        </div>
      ) : (
        <>
          <SourceLines key={file.path} {...{ file, text, spans, unsent }} />
          {/* A press must not clear the selection before the click arrives. */}
          <div class="mode-strip" onMouseDown={(event) => event.preventDefault()}>
            {phrase ? (
              <NavigateButton class="primary" to={{ mode: 'search', phrase }}>
                Find roots for selected phrase
              </NavigateButton>
            ) : (
              <small>
                Pick a line by click or ↑ ↓, and Enter asks why it is here. Select text to find its roots.
              </small>
            )}
          </div>
        </>
      )}
    </>
  );
}

function useSelectedPhrase(): string {
  const [phrase, setPhrase] = useState('');
  useEffect(() => {
    const read = (): void => {
      const selection = getSelection();
      const isInSource = selection?.anchorNode?.parentElement?.closest('.source-lines');
      setPhrase(isInSource ? String(selection).replace(/\s+/g, ' ').trim().slice(0, LONGEST_PHRASE) : '');
    };
    document.addEventListener('selectionchange', read);
    return () => document.removeEventListener('selectionchange', read);
  }, []);
  return phrase;
}
