import type { JSX } from 'preact';
import { Sentence } from '../../../components/Sentence.tsx';
import type { Edge } from '../../../instructions/queries/answers.ts';
import { useInquiry } from '../inquiry.ts';
import { effectOf } from '../wording.ts';
import { Go, Place } from './Go.tsx';
import { ProvenanceMark } from './labels.tsx';

/** One edge, as a sentence whose parts are links. */
export function ChainStep({ edge }: { edge: Edge }): JSX.Element {
  const { catalogue, edge: selected } = useInquiry();
  const { fromPath, line, toPath, relation, condition, precedence, provenance, matched } = edge;
  return (
    <li class={`chain-step ${provenance}`}>
      <span class="step-words">
        {fromPath === undefined ? (
          <span class="fact">{catalogue.originOf(edge)}</span>
        ) : (
          <Place path={fromPath} line={line} />
        )}{' '}
        <Go
          class="inline-link relation"
          to={{ edge: edge.id }}
          isCurrent={edge.id === selected?.id}
          title="Read the rule"
        >
          {relation}
        </Go>{' '}
        <Place path={toPath} line={catalogue.spans.get(edge.to)?.lineStart} />{' '}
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
