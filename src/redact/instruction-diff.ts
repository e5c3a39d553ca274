import { oncePerKey } from '../common/collections.ts';
import type { InstructionDiff } from '../model/instruction-diff.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { INSTRUCTIONS, SNAPSHOT, type RolesOf } from '../report/roles.ts';
import { forEachText, mapTexts } from '../report/walk.ts';
import type { RedactOptions } from './redact.ts';
import { ReportStrings } from './report-strings.ts';

const REVISION = { ref: 'projectValue', commit: 'projectValue' } as const;

const DIFF: RolesOf<InstructionDiff> = {
  before: REVISION,
  after: REVISION,
  agents: 'closed',
  files: {
    path: 'projectPath',
    renamedFrom: 'projectPath',
    change: 'closed',
    audiences: {
      agents: 'closed',
      workdirs: 'projectPath',
      before: 'projectValue',
      after: 'projectValue',
      reason: 'projectValue',
      fix: 'projectValue',
    },
    lines: { change: 'closed', text: 'projectText' },
  },
  totals: { agents: 'closed', workdir: 'projectPath', alsoIn: 'projectPath' },
  findings: { added: INSTRUCTIONS.diagnostics, resolved: INSTRUCTIONS.diagnostics },
};

/** Gives each line its text, from the whole file masked: a secret can span lines, or be named in another file. */
export function redactDiff(
  diff: InstructionDiff,
  before: Snapshot,
  after: Snapshot,
  { redact }: RedactOptions,
): InstructionDiff {
  const strings = new ReportStrings(redact);
  for (const snapshot of [before, after]) forEachText(snapshot, SNAPSHOT, strings.study);
  forEachText(diff, DIFF, strings.study);
  const linesIn = ({ files }: Snapshot): ((path: string) => string[] | undefined) => {
    const texts = new Map(files.map(({ path, text, privacy }) => [path, privacy ? undefined : text]));
    return oncePerKey((path) =>
      mapTexts({ text: texts.get(path) }, { text: 'projectText' }, strings.mask).text?.split('\n'),
    );
  };
  const [oldLines, newLines] = [linesIn(before), linesIn(after)];
  const masked = mapTexts(diff, DIFF, strings.mask);
  const files = diff.files.map(({ path, renamedFrom = path, lines }, index) => ({
    ...masked.files[index]!,
    lines: lines.map(({ change, line }) => {
      const texts = change === 'stops' ? oldLines(renamedFrom) : newLines(path);
      return { change, line, text: texts?.[line - 1] };
    }),
  }));
  return { ...masked, files };
}
