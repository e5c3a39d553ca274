import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Text } from '../../../components/Text.tsx';
import type { Root } from '../../../instructions/queries/answers.ts';
import { subjectOf, useDebugger } from '../state.ts';
import { ChainStep } from '../parts/ChainStep.tsx';
import { FileLink } from '../parts/links.tsx';
import { VerdictBox } from '../parts/labels.tsx';
import { describeCounts, PathFilters, RootPaths, structuralRootsOf } from '../parts/RootPaths.tsx';
import { excerptOf, toneOf } from '../wording.ts';

export function TraceMode(): JSX.Element {
  const { queries, context, document, line, pathFilter } = useDebugger();
  const subject = document && subjectOf(document.path, line);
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
  return (
    <div class="mode-body" key={subject}>
      <VerdictBox verdict={trace.verdict} tone={toneOf(trace.document, span)} />
      <div class="subject">
        <FileLink path={trace.document.path} line={span?.lineStart} />
        {span?.text && (
          <p class="quote">
            <Text of={excerptOf(span)} />
          </p>
        )}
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
