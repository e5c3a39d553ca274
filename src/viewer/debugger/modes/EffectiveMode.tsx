import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Sentence } from '../../../components/Sentence.tsx';
import { Text } from '../../../components/Text.tsx';
import { AGENTS } from '../../../instructions/agents/index.ts';
import type { Document, EffectiveSpan } from '../../../instructions/queries/answers.ts';
import { groupBy, sum } from '../../../common/collections.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { SessionNotes } from '../../session/SessionNotes.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { Paged } from '../../shared/Paged.tsx';
import type { GraphIndex } from '../graph-index.ts';
import { addressOfFile, useDebugger } from '../state.ts';
import { holdsLine } from '../lines.ts';
import { NavigateButton } from '../parts/links.tsx';
import { Fix, ProvenanceMark, State } from '../parts/labels.tsx';
import { describeLines, excerptOf, wasPassedOver } from '../wording.ts';

/** A larger stack opens with its files folded, so that all of it is on the first screen. */
const MOST_SPANS_UNFOLDED = 16;

export function EffectiveMode(): JSX.Element {
  const { queries, context, isActiveOnly } = useDebugger();
  const { documents, spans } = useMemo(() => queries.effective(context), [queries, context]);
  const spansByPath = useMemo(() => groupBy(spans, (span) => span.path), [spans]);
  const sent = documents.filter((file) => file.active);
  const others = documents.filter((file) => !file.active);
  const tokens = sum(sent.map((file) => file.tokens));
  const startsOpen = spans.filter((span) => span.active).length <= MOST_SPANS_UNFOLDED;
  const { label } = AGENTS[context.agent];

  return (
    <div class="mode-body">
      <h2 class="mode-title">
        {sent.length === 0
          ? `${label} sends no instruction file in this context`
          : `${label} sends ${plural(sent.length, 'file')}, about ${plural(tokens, 'token')}`}
      </h2>
      <SessionNotes />
      <Paged class="entries sent" items={sent} pageSize={100}>
        {(file) => (
          <SentFile
            key={file.path}
            {...{ file, startsOpen }}
            spans={spansByPath.get(file.path) ?? []}
            share={file.tokens / (tokens || 1)}
          />
        )}
      </Paged>
      {isActiveOnly ? (
        <p class="aside">“Active only” hides {plural(others.length, 'candidate')}.</p>
      ) : (
        <>
          <Candidates title="Lost" class="lost" files={others.filter(wasPassedOver)} />
          <Candidates
            title="Not sent yet"
            class="waiting"
            files={others.filter((file) => !wasPassedOver(file))}
          />
        </>
      )}
    </div>
  );
}

interface SentProps {
  file: Document;
  spans: readonly EffectiveSpan[];
  share: number;
  startsOpen: boolean;
}

function SentFile({ file, spans, share, startsOpen }: SentProps): JSX.Element {
  const [isOpen = startsOpen, setOpen] = useState<boolean>();
  const { graphIndex } = useDebugger();
  const sent = spans.filter((span) => span.active);
  const overriding = sent.filter((span) => hasSent(graphIndex, span.overrides)).length;
  const overridden = sent.filter((span) => hasSent(graphIndex, span.overriddenBy)).length;
  const replaced = graphIndex
    .edgesFrom(file.path)
    .filter(({ relation, matched, to, toPath }) => relation === 'overrides' && matched && to === toPath);
  const unsent = spans.length - sent.length;
  return (
    <li class="entry">
      <span class="rank" title="Its place in the order sent">
        {file.rank}
      </span>
      <Entry file={file} />
      <span class="cost">
        {plural(file.tokens, 'token')}
        <i style={{ '--share': share }} />
      </span>
      <IconButton
        icon={isOpen ? 'up' : 'down'}
        label={`${isOpen ? 'Hide' : 'Show'} the spans of ${file.path}`}
        onClick={() => setOpen(!isOpen)}
      />
      {isOpen ? (
        <div class="entry-more">
          <Paged class="span-rows" items={spans} pageSize={200}>
            {(span) => <SpanRow key={span.id} span={span} />}
          </Paged>
        </div>
      ) : (
        <p class="entry-more">
          {' '}
          <small>{plural(spans.length, 'span')}</small>{' '}
          {replaced.length > 0 && (
            <span class="tag is-unfinished">switches off {plural(replaced.length, 'file')}</span>
          )}{' '}
          {unsent > 0 && <span class="tag is-flagged">{formatCount(unsent)} not sent</span>}{' '}
          {overriding > 0 && <span class="tag is-unfinished">{formatCount(overriding)} overriding</span>}{' '}
          {overridden > 0 && (
            <span class="tag is-unfinished">{formatCount(overridden)} overridden, still sent</span>
          )}
        </p>
      )}
    </li>
  );
}

function SpanRow({ span }: { span: EffectiveSpan }): JSX.Element {
  const { graphIndex, document, line } = useDebugger();
  const isCurrent = document?.path === span.path && holdsLine(span, line);
  const words = <Text of={excerptOf(span)} />;
  return (
    <li>
      <NavigateButton
        class={`span-row span-${span.kind.replace(' ', '-')}`}
        to={addressOfFile(span.path, span.lineStart)}
        isCurrent={isCurrent}
      >
        <small>{describeLines(span)}</small>{' '}
        <span class="span-words">{span.active ? words : <s>{words}</s>}</span>{' '}
        {!span.active && <span class="tag is-flagged">not sent</span>}
        {span.active && hasSent(graphIndex, span.overrides) && (
          <span class="tag is-unfinished">overrides</span>
        )}
        {span.active && hasSent(graphIndex, span.overriddenBy) && (
          <span class="tag is-unfinished">overridden, still sent</span>
        )}
      </NavigateButton>
    </li>
  );
}

/** A file that replaces another beats all of its spans; that is marked once, on the file. */
function hasSent(graphIndex: GraphIndex, spanIds: readonly string[]): boolean {
  return spanIds.some((id) => graphIndex.spans.get(id)?.active);
}

function Candidates(props: { title: string; class: string; files: readonly Document[] }): JSX.Element | null {
  if (props.files.length === 0) return null;
  return (
    <>
      <h3 class="mode-section">
        {props.title} <small>{plural(props.files.length, 'file')}</small>
      </h3>
      <Paged class={`entries ${props.class}`} items={props.files} pageSize={50}>
        {(file) => (
          <li key={file.path} class="entry">
            <Entry file={file} />
            <span class="cost">{plural(file.tokens, 'token')}</span>
          </li>
        )}
      </Paged>
    </>
  );
}

function Entry({ file }: { file: Document }): JSX.Element {
  const { graphIndex, document } = useDebugger();
  const { path, verdict } = file;
  return (
    <div class="entry-main">
      <p class="entry-head">
        <NavigateButton class="inline-link path" to={addressOfFile(path)} isCurrent={document?.path === path}>
          {wasPassedOver(file) ? <s>{path}</s> : path}
        </NavigateButton>{' '}
        <State of={file} /> <ProvenanceMark of={graphIndex.causeOf(path)?.provenance} />{' '}
        {file.withheld && <span class="tag">text withheld</span>}
      </p>
      <p class="entry-reason">
        <Sentence of={`${verdict.summary}: ${verdict.reason}`} />
      </p>
      <Fix of={verdict.fix} />
    </div>
  );
}
