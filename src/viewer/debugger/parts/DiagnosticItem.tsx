import type { JSX } from 'preact';
import { Sentence } from '../../../components/Sentence.tsx';
import { SEVERITY_LOOKS } from '../../../components/severity.ts';
import { nameAgents } from '../../../instructions/agents/index.ts';
import type { Diagnostic } from '../../../model/snapshot.ts';
import { describeLocation } from '../../../output/wording/report.ts';
import { contextOfFinding } from '../finding-context.ts';
import { addressOfFile, useDebugger } from '../state.ts';
import { follow } from './links.tsx';
import { Fix } from './labels.tsx';

export function DiagnosticItem({ of }: { of: Diagnostic }): JSX.Element {
  const state = useDebugger();
  const { graphIndex, instructions, context } = state;
  const { severity, path, line, code, agents } = of;
  const open = (): void =>
    follow(state, {
      ...contextOfFinding(of, instructions.snapshot, context.agent),
      ...addressOfFile(path, line),
      mode: 'source',
    });
  return (
    <li class="finding">
      <p class="entry-head">
        <span class={`status is-${SEVERITY_LOOKS[severity]}`}>{severity}</span>{' '}
        {graphIndex.documents.has(path) ? (
          <button class="inline-link path" onClick={open}>
            {describeLocation({ path, line })}
          </button>
        ) : (
          <code>{describeLocation({ path, line })}</code>
        )}{' '}
        <span class="tag">{code}</span> {agents && <small>{nameAgents(agents)}</small>}
      </p>
      <p>
        <Sentence of={of.message} />
      </p>
      <Fix of={of.fix} />
    </li>
  );
}
