import type { JSX } from 'preact';
import { Sentence } from '../../../components/Sentence.tsx';
import { SEVERITY_LOOKS } from '../../../components/severity.ts';
import type { Diagnostic } from '../../../model/snapshot.ts';
import { subjectOf, useInquiry } from '../inquiry.ts';
import { listAgents } from '../wording.ts';
import { Place } from './Go.tsx';
import { Fix } from './labels.tsx';

export function Finding({ of }: { of: Diagnostic }): JSX.Element {
  const { catalogue } = useInquiry();
  const { severity, path, line, code, agents } = of;
  return (
    <li class="finding">
      <p class="entry-head">
        <span class={`status is-${SEVERITY_LOOKS[severity]}`}>{severity}</span>{' '}
        {catalogue.documents.has(path) ? (
          <Place path={path} line={line} />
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
