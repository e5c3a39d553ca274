import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { Sentence } from '../../../components/Sentence.tsx';
import { nameAgents } from '../../../instructions/agents/index.ts';
import type { Document, Span } from '../../../instructions/queries/answers.ts';
import { formatBytes, plural } from '../../../common/units.ts';
import { describeLocation } from '../../../output/wording/report.ts';
import { Code } from '../../rich/Code.tsx';
import { languageOf } from '../../rich/highlight.tsx';
import { Markdown } from '../../rich/Markdown.tsx';
import { Paged } from '../../shared/Paged.tsx';
import { DebuggerExtras } from '../extras.ts';
import { useDebugger } from '../state.ts';
import { holdsLine } from '../lines.ts';
import { ChainStep } from '../parts/ChainStep.tsx';
import { DiagnosticItem } from '../parts/DiagnosticItem.tsx';
import { NavigateButton } from '../parts/links.tsx';
import { ProvenanceMark, State, VerdictBox, Withheld } from '../parts/labels.tsx';
import { describeLines, toneOf } from '../wording.ts';
import { Facts } from './Facts.tsx';

const PREVIEW_SPANS = 6;
const MODE_LINKS = { trace: 'Trace', source: 'Open source', graph: 'Show in graph' };

export function FileDetail({ file }: { file: Document }): JSX.Element | null {
  const { queries, context, graphIndex, instructions, line, mode } = useDebugger();
  const { actionAt } = useContext(DebuggerExtras);
  const subject = describeLocation({ path: file.path, line });
  const trace = useMemo(() => queries.trace(context, subject, 'shortest'), [queries, context, subject]);
  if (!trace) return null;

  const { span, precedence } = trace;
  const findings = instructions.diagnostics.filter(
    ({ path, line }) => path === file.path && (!span || holdsLine(span, line)),
  );
  return (
    <>
      <p class="inspected path">{span ? `${file.path}:${describeLines(span)}` : file.path}</p>
      {span && <p class="breadcrumbs">{span.headings.join(' › ')}</p>}
      <VerdictBox verdict={trace.verdict} tone={toneOf(file, span)} />
      <p class="actions">
        {Object.entries(MODE_LINKS).map(
          ([to, label]) => to !== mode && <NavigateButton to={{ mode: to }}>{label}</NavigateButton>,
        )}
        {mode !== 'source' && actionAt?.(file.path, line)}
      </p>
      {findings.length > 0 && (
        <Paged class="entries" items={findings} pageSize={3}>
          {(finding) => <DiagnosticItem of={finding} />}
        </Paged>
      )}
      {precedence.length > 0 && (
        <>
          <h3>Overrides, won and lost</h3>
          <Paged class="chain" items={precedence} pageSize={5}>
            {(edge) => <ChainStep edge={edge} />}
          </Paged>
        </>
      )}
      <Facts
        of={{
          File: (
            <>
              <State of={file} /> {file.rank !== undefined && `· rank ${file.rank}`}
            </>
          ),
          Kind: span ? `${span.kind}, in a ${file.kind} file` : file.kind,
          Found: (
            <>
              <Sentence of={file.discovery} />{' '}
              <ProvenanceMark of={graphIndex.causeOf(file.path)?.provenance} />
            </>
          ),
          Size: `${formatBytes(file.bytes)}, about ${plural(file.tokens, 'token')}`,
          Agents: nameAgents(file.agents) || 'none',
        }}
      />
      {file.withheld ? (
        <Withheld of={file} />
      ) : (
        <Words path={file.path} spans={span ? [span] : graphIndex.spansOf(file.path)} />
      )}
    </>
  );
}

function Words({ path, spans }: { path: string; spans: readonly Span[] }): JSX.Element | null {
  if (spans.length === 0) return null;
  const shown = spans.slice(0, PREVIEW_SPANS);
  const join = (parts: Span[]): string => parts.map((span) => span.text).join('\n\n');
  const prose = join(shown.filter(({ kind }) => kind !== 'front matter' && kind !== 'text'));
  const extent = shown.length < spans.length && <small>to line {shown.at(-1)!.lineEnd}</small>;
  return (
    <>
      {prose && shown.some(({ kind }) => kind !== 'code') && (
        <>
          <h3>Rendered {extent}</h3>
          <Markdown text={prose} />
        </>
      )}
      <h3>Raw {extent}</h3>
      <Code text={join(shown)} language={languageOf(path)} />
    </>
  );
}
