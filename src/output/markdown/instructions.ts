import { describeDiagnostics, describeEmbedding, describeVerdict } from '../wording/instructions.ts';
import type { Instructions } from '../../model/snapshot.ts';
import { plural } from '../../common/units.ts';
import { describeLocation } from '../wording/report.ts';
import type { Stack } from '../instructions/stacks.ts';
import { code, prose } from './escape.ts';
import { boundedList } from './lists.ts';

const SHOWN = { diagnostics: 20, sent: 30, others: 10 };

export function instructionBlocks(instructions: Instructions, stacks: readonly Stack[]): string[] {
  const diagnostics = instructions.diagnostics.map(
    (each) =>
      `**${each.severity}** ${code(describeLocation(each))}: ${prose([each.message, each.fix].join(' ').trim())}`,
  );
  return [
    `## Instructions: ${describeDiagnostics(instructions.diagnostics).toLowerCase()}`,
    boundedList(diagnostics, SHOWN.diagnostics),
    ...stacks.flatMap(({ headline, setting, sent, others }) => [
      `### ${headline}`,
      prose(setting),
      boundedList(
        sent.map(
          ({ path, tokens, verdict }) =>
            `${code(path)}, about ${plural(tokens, 'token')}: ${prose(verdict.summary)}`,
        ),
        SHOWN.sent,
      ),
      others.length > 0 ? 'Not sent here:' : '',
      boundedList(
        others.map(({ path, verdict }) => `${code(path)}: ${prose(describeVerdict(verdict))}`),
        SHOWN.others,
      ),
    ]),
    describeEmbedding(instructions),
  ];
}
