import type { JSX } from 'preact';
import { AGENTS } from '../../../instructions/agents/index.ts';
import { describeDiagnostics } from '../../../model/instruction-wording.ts';
import type { Diagnostic } from '../../../model/snapshot.ts';
import { listWords } from '../../../model/units.ts';
import { subjectOf, useInquiry } from '../inquiry.ts';
import { Place } from '../parts/Go.tsx';
import { Fix, Sentence } from '../parts/labels.tsx';
import { Paged } from '../parts/Paged.tsx';

const TONES = { error: 'failed', warning: 'flagged', note: 'skipped' };

export function DiagnosticsMode(): JSX.Element {
  const { diagnostics } = useInquiry().instructions;
  return (
    <div class="mode-body">
      <h2 class="mode-title">{describeDiagnostics(diagnostics)}</h2>
      <p class="aside">Checked for every agent in use and every folder, whatever the context above.</p>
      <Paged class="entries" items={diagnostics} pageSize={100}>
        {(diagnostic) => <Finding of={diagnostic} />}
      </Paged>
    </div>
  );
}

export function Finding({ of }: { of: Diagnostic }): JSX.Element {
  const { catalogue } = useInquiry();
  const { severity, path, line, code, agents } = of;
  return (
    <li class="finding">
      <p class="entry-head">
        <span class={`status is-${TONES[severity]}`}>{severity}</span>{' '}
        {catalogue.documents.has(path) ? (
          <Place path={path} line={line} />
        ) : (
          <code>{subjectOf(path, line)}</code>
        )}{' '}
        <span class="tag">{code}</span>{' '}
        {agents && <small>{listWords(agents.map((agent) => AGENTS[agent].label))}</small>}
      </p>
      <p>
        <Sentence of={of.message} />
      </p>
      <Fix of={of.fix} />
    </li>
  );
}
