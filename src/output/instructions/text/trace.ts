// A trace, and a search, which is a short trace for each match.
import type { SearchMatch, SearchAnswer, Span, TraceAnswer } from '../../../instructions/queries/answers.ts';
import type { Verdict } from '../../../instructions/resolution.ts';
import { groupBy, unique } from '../../../common/collections.ts';
import { describeContext } from '../../wording/instructions.ts';
import type { Context } from '../../../model/snapshot.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { describeEdge, indent, locate, numbered, onceForAlike, paragraphs, verdictLines } from './parts.ts';
import { pathLines } from './paths.ts';

const PATHS_PER_TRACE = 20;
const PATHS_PER_MATCH = 3;
const MATCHES_SHOWN = 50;
const LINES_QUOTED = 8;

export function traceAsText(answers: TraceAnswer[]): string[] {
  const { span, document, context } = answers[0]!;
  const overrides = answers.flatMap(({ precedence }) =>
    precedence
      .filter(({ matched }) => matched)
      .map((edge) => `${describeEdge(edge, { withRank: false })}\n${edge.detail}`),
  );
  return paragraphs([
    verdictsByAgent(answers),
    [`${span ? placeOf(span) : document.path}  (${describeContext(context)})`, ...(span ? quote(span) : [])],
    pathLines(
      answers.map((answer) => ({ ...answer, agent: answer.context.agent })),
      PATHS_PER_TRACE,
    ),
    overrides.length > 0 ? ['Overrides:', ...unique(overrides).flatMap(overrideLines)] : [],
  ]);
}

function overrideLines(stepAndDetail: string): string[] {
  return stepAndDetail.split('\n').flatMap((line, index) => indent([line], index === 0 ? 2 : 4));
}

export function searchAsText(answers: SearchAnswer[]): string[] {
  const indexed = answers.map((answer) => ({
    ...answer,
    agent: answer.context.agent,
    matchOf: new Map(answer.matches.map((match) => [match.spanId, match])),
    pathsTo: groupBy(answer.paths, ({ spanId }) => spanId),
  }));
  const isSent = ({ spanId }: SearchMatch): boolean =>
    indexed.some(({ matchOf }) => matchOf.get(spanId)!.active);
  const { matches, context } = answers[0]!;
  if (matches.length === 0) return ["No match, in the instruction files or in the project's other Markdown."];

  const sent = matches.filter(isSent);
  const blocks = [...sent, ...matches.filter((match) => !isSent(match))]
    .slice(0, MATCHES_SHOWN)
    .map((match) => {
      const ofAgents = indexed.map(({ agent, context, matchOf, pathsTo, countsAreLowerBounds }) => ({
        ...matchOf.get(match.spanId)!,
        agent,
        context,
        countsAreLowerBounds,
        paths: pathsTo.get(match.spanId) ?? [],
      }));
      const paths = pathLines(ofAgents, PATHS_PER_MATCH);
      return [
        placeOf(match),
        ...indent([...verdictsByAgent(ofAgents), ...quote(match, match.ranges[0]![0]), ...paths]),
      ];
    });
  const hidden = matches.length - blocks.length;
  return paragraphs([
    [
      `${plural(matches.length, 'match', 'matches')}, ${formatCount(sent.length)} sent (${describeContext(context)})`,
    ],
    ...blocks,
    hidden > 0 ? [`And ${formatCount(hidden)} more; --format json has them all.`] : [],
  ]);
}

export function verdictsByAgent(answers: { context: Context; verdict: Verdict }[]): string[] {
  return onceForAlike(answers, ({ verdict }) => verdictLines(verdict)).flatMap(
    ({ agents, lines: [verdict, ...fix] }) => [`${agents}. ${verdict}`, ...indent(fix)],
  );
}

function placeOf(span: Span | SearchMatch): string {
  return [locate(span), span.headings.join(' > ')].filter(Boolean).join('  ');
}

/** A long span is shown from the line that holds `offset`. */
function quote({ text, lineStart }: Span | SearchMatch, offset = 0): string[] {
  const lines = text.split('\n');
  const first = lines.length > LINES_QUOTED ? text.slice(0, offset).split('\n').length - 1 : 0;
  const shown = lines.slice(first, first + LINES_QUOTED);
  const width = String(lineStart + first + shown.length - 1).length;
  const left = lines.length - first - shown.length;
  return indent([
    ...numbered(shown, lineStart + first, width),
    ...(left > 0 ? [`${' '.repeat(width)} | and ${plural(left, 'more line')}`] : []),
  ]);
}
