import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Root, Span } from '../../../instructions/queries/answers.ts';
import { phraseFinder } from '../../../instructions/queries/phrase.ts';
import { describeLocation } from '../../../output/wording/report.ts';
import { holdsLine } from '../lines.ts';
import { useDebugger } from '../state.ts';
import { ChainStep } from '../parts/ChainStep.tsx';
import { Excerpt } from '../parts/Excerpt.tsx';
import { FileLink } from '../parts/links.tsx';
import { VerdictBox } from '../parts/labels.tsx';
import { describeCounts, PathFilters, RootPaths, structuralRootsOf } from '../parts/RootPaths.tsx';
import { toneOf } from '../wording.ts';

export function TraceMode(): JSX.Element {
  const { queries, context, document, line, pathFilter } = useDebugger();
  const subject = document && describeLocation({ path: document.path, line });
  // The second counts every root, which the active filter leaves out of the first.
  const [trace, unfiltered] = useMemo(
    () =>
      subject
        ? [pathFilter, 'shortest' as const].map((filter) => queries.trace(context, subject, filter))
        : [],
    [queries, context, subject, pathFilter],
  );
  if (!trace || !unfiltered)
    return <p class="empty">Choose a file, or ask “Why is this here?” on a line of its source.</p>;

  const { span, precedence } = trace;
  const shownLine = span && holdsLine(span, line) ? line : span?.lineStart;
  return (
    <div class="mode-body" key={subject}>
      <VerdictBox verdict={trace.verdict} tone={toneOf(trace.document, span)} />
      <div class="subject">
        <FileLink path={trace.document.path} line={shownLine} />
        {span?.text && <Passage span={span} line={shownLine!} />}
      </div>
      <div class="mode-bar">
        <h2 class="mode-title">{describeCounts(structuralRootsOf(unfiltered).length, trace)}</h2>
        <PathFilters />
      </div>
      <ActivationRoots roots={trace.roots} />
      <RootPaths trace={trace} />
      {precedence.length > 0 && (
        <>
          <h3 class="mode-section">Precedence</h3>
          <ol class="chain precedence">
            {precedence.map((edge) => (
              <ChainStep edge={edge} />
            ))}
          </ol>
          {precedence.some((edge) => edge.to !== edge.toPath) && (
            <p class="aside">Where one section overrides another, both texts still reach the model.</p>
          )}
        </>
      )}
    </div>
  );
}

/** Of a long span, the line that was asked about, with the searched phrase marked. */
function Passage({ span: { text, lineStart }, line }: { span: Span; line: number }): JSX.Element {
  const { phrase = '' } = useDebugger().address;
  const lines = text.split('\n');
  const [start, end] = [0, 1].map((more) => lines.slice(0, line - lineStart + more).join('\n').length);
  const ranges = phraseFinder(phrase)(text).filter(([from, to]) => to > start! && from < end!);
  return <Excerpt {...{ text, ranges }} around={start} />;
}

function ActivationRoots({ roots }: { roots: readonly Root[] }): JSX.Element {
  const facts = roots.filter((root) => root.class === 'activation');
  const holding = facts.filter((fact) => fact.active);
  const others = facts.filter((fact) => !fact.active).map((fact) => fact.label);
  return (
    <p class="activation-roots">
      {holding.length > 0 && <small>Activated by</small>}
      {holding.map(({ label }) => (
        <span class="tag is-ok">{label}</span>
      ))}
      {others.length > 0 && <small>Activation roots with no active path: {others.join(' · ')}</small>}
    </p>
  );
}
