import { nameAgents } from '../../../instructions/agents/index.ts';
import type { GraphAnswer } from '../../../instructions/queries/answers.ts';
import { groupBy, unique } from '../../../common/collections.ts';
import { describeContext } from '../../wording/instructions.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { describeEdge, indent, onceForAlike, paragraphs } from './parts.ts';

/** Each file with its state for each agent, and the edges that leave it. */
export function graphAsText(answers: GraphAnswer[]): string[] {
  const { documents, context } = answers[0]!;
  if (documents.length === 0) return ['No instruction files here.'];
  const views = answers.map((answer) => ({
    context: answer.context,
    byPath: new Map(answer.documents.map((document) => [document.path, document])),
  }));
  const leaving = groupBy(
    answers.flatMap(({ edges }) => edges),
    ({ fromPath }) => fromPath,
  );

  const files = documents.flatMap(({ path, kind, isDead }) => {
    const concerned = views.filter(({ byPath }) => byPath.get(path)!.state !== 'never');
    const states = onceForAlike(concerned, ({ byPath }) => [byPath.get(path)!.state]).map(
      ({ agents, lines: [state] }) => `${state} for ${agents}`,
    );
    const unsent = isDead ? 'DEAD, no agent loads it and no file in use leads to it' : 'never sent';
    const edges = [...groupBy(leaving.get(path) ?? [], ({ id }) => id).values()].map(([edge]) => edge!);
    return [
      `${path} (${kind}): ${isDead || states.length === 0 ? unsent : states.join('; ')}`,
      ...indent(unique(edges.map((edge) => describeEdge(edge, { withRank: answers.length === 1 })))),
    ];
  });
  const totals = answers.map(
    ({ context: { agent }, summary }) =>
      `${nameAgents([agent])}: ${plural(summary.activeDocuments, 'active file')}, ${plural(summary.activeSpans, 'active span')}, ${plural(summary.overrideEdges, 'override')}`,
  );
  const dead = documents.filter(({ isDead }) => isDead).length;
  return paragraphs([
    [
      `${plural(documents.length, 'file')}, ${formatCount(dead)} dead (${describeContext(context)})`,
      ...indent(totals),
    ],
    files,
  ]);
}
