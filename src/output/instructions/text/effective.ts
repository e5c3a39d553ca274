import type { Document, EffectiveAnswer, EffectiveSpan } from '../../../instructions/queries/answers.ts';
import { groupBy, sum } from '../../../common/collections.ts';
import { describeContext } from '../../wording/instructions.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { indent, lineRange, locate, onceForAlike, paragraphs, verdictLines, widest } from './parts.ts';

const RANGES_SHOWN = 5;

export function effectiveAsText(answers: EffectiveAnswer[]): string[] {
  const context = describeContext(answers[0]!.context);
  return paragraphs(
    onceForAlike(answers, stackLines).map(({ agents, lines: [total, ...rest] }) => [
      `${agents}, ${context}: ${total}`,
      ...indent(rest),
    ]),
  );
}

function stackLines({ documents, spans }: EffectiveAnswer): string[] {
  const sent = documents.filter(({ active }) => active);
  const tokens = sum(sent.map((document) => document.tokens));
  const spansByPath = groupBy(spans, ({ path }) => path);
  const spansById = new Map(spans.map((span) => [span.id, span]));
  const width = widest(sent.map(({ path }) => path));
  const stack = sent.flatMap((document) => {
    const own = spansByPath.get(document.path) ?? [];
    const rank = `${document.rank}. `.padStart(`${sent.length}. `.length);
    const notes = [
      ...verdictLines(document.verdict),
      ...lossLines(own, document),
      ...overrideLines(own, spansById),
    ];
    return [
      `${rank}${document.path.padEnd(width)}  ${plural(document.tokens, 'token')}`,
      ...indent(notes, rank.length),
    ];
  });
  const total =
    sent.length > 0
      ? `${plural(sent.length, 'file')} sent, about ${plural(tokens, 'token')}`
      : 'no file is sent';
  return paragraphs([[total], stack, ...leftOutBlocks(documents.filter(({ active }) => !active))]);
}

/** The parts of a sent file that the model does not get. */
function lossLines(spans: EffectiveSpan[], { verdict: ofDocument }: Document): string[] {
  const lost = groupBy(
    spans.filter(({ active }) => !active),
    ({ verdict = ofDocument }) => verdictLines(verdict)[0]!,
  );
  // A cut file's own verdict already names the line.
  lost.delete(verdictLines(ofDocument)[0]!);
  return [...lost].map(([verdict, alike]) => {
    const ranges = rangesOf(new Set(alike), spans);
    const more = ranges.length > RANGES_SHOWN ? ` and ${ranges.length - RANGES_SHOWN} more` : '';
    const noun = /^\d+$/.test(ranges.join()) ? 'Line' : 'Lines';
    return `${noun} ${ranges.slice(0, RANGES_SHOWN).join(', ')}${more}. ${verdict}`;
  });
}

/** Neighbouring spans make one range. */
function rangesOf(chosen: Set<EffectiveSpan>, spans: EffectiveSpan[]): string[] {
  const ranges: [number, number][] = [];
  spans.forEach((span, index) => {
    if (!chosen.has(span)) return;
    if (chosen.has(spans[index - 1]!)) ranges.at(-1)![1] = span.lineEnd;
    else ranges.push([span.lineStart, span.lineEnd]);
  });
  return ranges.map(([start, end]) => lineRange(start, end));
}

function overrideLines(spans: EffectiveSpan[], spansById: Map<string, EffectiveSpan>): string[] {
  return spans
    .filter(({ kind }) => kind === 'heading')
    .flatMap(({ headings, lineStart, overrides }) =>
      overrides
        .flatMap((id) => spansById.get(id) ?? [])
        .filter(
          (loser) => loser.active && loser.headings.at(-1)?.toLowerCase() === headings.at(-1)?.toLowerCase(),
        )
        .map(
          (loser) =>
            `Line ${lineStart}, "${headings.at(-1)}", overrides ${locate(loser)} [inferred]; both texts still reach the model.`,
        ),
    );
}

function leftOutBlocks(documents: Document[]): string[][] {
  return [...groupBy(documents, ({ state }) => state)].map(([state, inState]) => [
    `Not sent, ${state} (${formatCount(inState.length)}):`,
    ...indent(state === 'on demand' ? waitingLines(inState) : groupedLines(inState)),
  ]);
}

/** Their summary is the condition, which says it all. */
function waitingLines(documents: Document[]): string[] {
  const width = widest(documents.map(({ path }) => path));
  return documents.map(({ path, verdict }) => `${path.padEnd(width)}  ${verdict.summary}`);
}

/** Files that are left out for the same reason stand above one verdict. */
function groupedLines(documents: Document[]): string[] {
  return [...groupBy(documents, ({ verdict }) => verdictLines(verdict).join('\n')).values()].flatMap(
    (alike) => [...alike.map(({ path }) => path), ...indent(verdictLines(alike[0]!.verdict))],
  );
}
