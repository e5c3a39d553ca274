import type { JSX } from 'preact';
import { capitalised } from '../../../common/units.ts';
import { nameAgents } from '../../../instructions/agents/index.ts';
import type { Edge } from '../../../instructions/queries/answers.ts';
import { Code } from '../../rich/Code.tsx';
import { useDebugger } from '../state.ts';
import { FileLink } from '../parts/links.tsx';
import { ProvenanceMark, VerdictBox } from '../parts/labels.tsx';
import { effectOf, PROVENANCE_MEANINGS } from '../wording.ts';
import { Facts } from './Facts.tsx';

export function EdgeDetail({ edge }: { edge: Edge }): JSX.Element {
  const { graphIndex } = useDebugger();
  const { fromPath, line, relation, provenance } = edge;
  const cause = graphIndex.spans.get(edge.from);
  const summary = `${capitalised(relation)}, ${effectOf(edge)}`;
  return (
    <>
      <VerdictBox verdict={{ summary, reason: edge.detail }} tone={edge.matched ? 'ok' : 'skipped'} />
      <Facts
        of={{
          From: fromPath === undefined ? graphIndex.originOf(edge) : <FileLink path={fromPath} line={line} />,
          To: <FileLink path={edge.toPath} line={graphIndex.spans.get(edge.to)?.lineStart} />,
          Condition: edge.condition?.replaceAll('`', ''),
          Rank: edge.precedence,
          Provenance: (
            <>
              <ProvenanceMark of={provenance} /> {PROVENANCE_MEANINGS[provenance]}
            </>
          ),
          Rule: edge.rule,
          Agents: nameAgents(edge.agents),
        }}
      />
      {cause?.text && (
        <>
          <h3>The text that causes it</h3>
          <Code text={cause.text} language="md" />
        </>
      )}
    </>
  );
}
