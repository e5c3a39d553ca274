import type { JSX } from 'preact';
import { Sentence } from '../../../components/Sentence.tsx';
import { SEVERITY_LOOKS } from '../../../components/severity.ts';
import type { Diagnostic } from '../../../model/snapshot.ts';
import { subjectOf, useDebugger } from '../state.ts';
import { listAgents } from '../wording.ts';
import { FileLink } from './links.tsx';
import { Fix } from './labels.tsx';

export function DiagnosticItem({ of }: { of: Diagnostic }): JSX.Element {
  const { graphIndex } = useDebugger();
  const { severity, path, line, code, agents } = of;
  return (
    <li class="finding">
      <p class="entry-head">
        <span class={`status is-${SEVERITY_LOOKS[severity]}`}>{severity}</span>{' '}
        {graphIndex.documents.has(path) ? (
          <FileLink path={path} line={line} />
        ) : (
          <code>{subjectOf(path, line)}</code>
        )}{' '}
        <span class="tag">{code}</span> {agents && <small>{listAgents(agents)}</small>}
      </p>
      <p>
        <Sentence of={of.message} />
      </p>
      <Fix of={of.fix} />
    </li>
  );
}
