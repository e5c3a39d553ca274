import { nameAgents } from '../../../instructions/agents/index.ts';
import type { SourceAnswer } from '../../../instructions/queries/answers.ts';
import { formatBytes, plural } from '../../../common/units.ts';
import { lineRange, numbered, paragraphs } from './parts.ts';
import { verdictsByAgent } from './trace.ts';

export function sourceAsText(answers: SourceAnswer[]): string[] {
  const { document, spans } = answers[0]!;
  const readers = answers.filter((answer) => answer.document.active);
  const width = String(spans.at(-1)?.lineEnd).length;
  const body = spans.flatMap(({ id, kind, lineStart, lineEnd, text }, index) => {
    const missedBy = readers
      .filter((answer) => !answer.spans[index]!.active)
      .map(({ context }) => context.agent);
    const note = missedBy.length > 0 ? `, not sent to ${nameAgents(missedBy)}` : '';
    return [
      `${' '.repeat(width)} + ${kind} ${lineRange(lineStart, lineEnd)}, span ${id}${note}`,
      ...numbered(text.split('\n'), lineStart, width),
    ];
  });
  return paragraphs([
    verdictsByAgent(answers.map(({ context, document: { verdict } }) => ({ context, verdict }))),
    [`${document.path}: ${formatBytes(document.bytes)}, ${plural(spans.length, 'span')}`, ...body],
  ]);
}
