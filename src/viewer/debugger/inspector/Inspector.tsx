import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { IconButton } from '../../shared/IconButton.tsx';
import { addressOfFile, useDebugger } from '../state.ts';
import { ContextDetail, Guide } from './ContextDetail.tsx';
import { EdgeDetail } from './EdgeDetail.tsx';
import { FileDetail } from './FileDetail.tsx';

export function Inspector(): JSX.Element {
  const { document, line, edge, navigate } = useDebugger();
  const title = edge ? 'Rule' : !document ? 'Inspector' : line ? 'Span' : 'File';
  const head = useRef<HTMLDivElement>(null);
  // In a narrow window the pane lies below the fold, where a click on an edge would seem to do nothing.
  useEffect(() => edge && head.current!.scrollIntoView({ block: 'nearest' }), [edge?.id]);
  return (
    <section class="card pane inspector" aria-label="Inspector">
      <div class="pane-head" ref={head}>
        <h2>{title}</h2>
        {(edge || document) && (
          <IconButton
            icon="close"
            label="Clear the selection"
            onClick={() => navigate(edge ? { edge: undefined } : addressOfFile(undefined))}
          />
        )}
      </div>
      <div class="inspector-body" tabIndex={0} key={edge?.id ?? document?.path}>
        {edge ? <EdgeDetail edge={edge} /> : document ? <FileDetail file={document} /> : <Guide />}
        <ContextDetail />
      </div>
    </section>
  );
}
