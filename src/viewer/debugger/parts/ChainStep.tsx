import type { JSX } from 'preact';
import { Sentence } from '../../../components/Sentence.tsx';
import type { Edge } from '../../../instructions/queries/answers.ts';
import { useDebugger } from '../state.ts';
import { effectOf } from '../wording.ts';
import { NavigateButton, FileLink } from './links.tsx';
import { ProvenanceMark } from './labels.tsx';

/** One edge, as a sentence whose parts are links. */
export function ChainStep({ edge }: { edge: Edge }): JSX.Element {
  const { graphIndex, edge: selected } = useDebugger();
  const { fromPath, line, toPath, relation, condition, precedence, provenance, matched } = edge;
  const isOwnWayIn = fromPath === undefined && edge.agents.includes(graphIndex.graph.context.agent);
  const foundAs = isOwnWayIn && graphIndex.documents.get(toPath)?.foundAs;
  return (
    <li class={`chain-step ${provenance}`}>
      <span class="step-words">
        {fromPath === undefined ? (
          <span class="fact">{graphIndex.originOf(edge)}</span>
        ) : (
          <FileLink path={fromPath} line={line} />
        )}{' '}
        <NavigateButton
          class="inline-link relation"
          to={{ edge: edge.id }}
          isCurrent={edge.id === selected?.id}
          title="Read the rule"
        >
          {relation}
        </NavigateButton>{' '}
        {foundAs && (
          <>
            <code>{foundAs}</code>, a symlink to{' '}
          </>
        )}
        <FileLink path={toPath} line={graphIndex.spans.get(edge.to)?.lineStart} />{' '}
        {condition && (
          <small>
            (<Sentence of={condition} />)
          </small>
        )}
      </span>{' '}
      <span class="step-marks">
        {!matched && <span class="tag">{effectOf(edge)}</span>}{' '}
        {matched && precedence !== undefined && <small>rank {precedence}</small>}{' '}
        <ProvenanceMark of={provenance} />
      </span>
    </li>
  );
}
