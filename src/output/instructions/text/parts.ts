// Pieces that the terminal's answers share.
import { nameAgents } from '../../../instructions/agents/index.ts';
import { type Edge, type Span } from '../../../instructions/queries/answers.ts';
import type { Verdict } from '../../../instructions/resolution.ts';
import { groupBy } from '../../../common/collections.ts';
import type { Context } from '../../../model/snapshot.ts';

export function locate({ path, lineStart, lineEnd }: Pick<Span, 'path' | 'lineStart' | 'lineEnd'>): string {
  return `${path}:${lineRange(lineStart, lineEnd)}`;
}

export function lineRange(lineStart: number, lineEnd: number): string {
  return lineStart === lineEnd ? `${lineStart}` : `${lineStart}-${lineEnd}`;
}

export function verdictLines({ summary, reason, fix }: Verdict): string[] {
  return [`${summary}: ${reason}`, ...(fix ? [`Fix: ${fix}`] : [])];
}

/** One step: who does what to which file, and then the condition, rank and provenance. */
export function describeEdge(edge: Edge, { withRank }: { withRank: boolean }): string {
  const { fromPath, line, relation, toPath, condition, precedence, provenance, rule, agents } = edge;
  const step =
    fromPath === undefined
      ? `${describeWayIn(edge)} ${toPath}`
      : `${fromPath}${line ? `:${line}` : ''} ${relation} ${toPath}`;
  const notes = [
    provenance,
    agents.length === 1 && rule,
    withRank && edge.matched && precedence && `rank ${precedence}`,
  ];
  return `${step}${condition ? ` (${condition})` : ''}  [${notes.filter(Boolean).join(', ')}]`;
}

function describeWayIn({ from, relation, agents }: Edge): string {
  const [fact] = from.split(':');
  if (fact === 'agent')
    return `${nameAgents(agents)} ${agents.length === 1 ? relation : relation.slice(0, -1)}`;
  return `For ${nameAgents(agents)}, the ${fact === 'workdir' ? 'working folder' : fact} ${relation}`;
}

/** Writes each agent's lines, and says once what is the same for several. */
export function onceForAlike<Answer extends { context: Context }>(
  answers: readonly Answer[],
  linesOf: (answer: Answer) => string[],
): { agents: string; lines: string[] }[] {
  const written = answers.map((answer) => ({ agent: answer.context.agent, lines: linesOf(answer) }));
  return [...groupBy(written, ({ lines }) => lines.join('\n')).values()].map((alike) => ({
    agents: nameAgents(alike.map(({ agent }) => agent)),
    lines: alike[0]!.lines,
  }));
}

export function indent(lines: readonly string[], width = 2): string[] {
  return lines.map((line) => line && ' '.repeat(width) + line);
}

/** With a blank line between those that have lines. */
export function paragraphs(blocks: readonly string[][]): string[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((width, { length }) => Math.max(width, length), 0);
}

/** Lines of a file, each after its number. */
export function numbered(lines: readonly string[], first: number, width: number): string[] {
  return lines.map((line, offset) => `${String(first + offset).padStart(width)} | ${line}`.trimEnd());
}
