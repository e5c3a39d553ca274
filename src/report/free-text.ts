/* What "Check before sharing" lists: every string that is not from a closed set, by the table that redaction uses. */
import type { Fact } from '../model/evidence.ts';
import type { ReportData, Route } from '../model/report.ts';
import { REPORT, RUN, type TextRole } from './roles.ts';
import { forEachText } from './walk.ts';

/** Those that most need reading come first. A text is listed once, in the first group that it belongs to. */
const GROUPS = [
  'Content',
  'Messages',
  'Names and titles',
  'Commands and arguments',
  'Paths and addresses',
  'Other values',
  'Values from the baseline',
  'Text of instruction files',
  'Details of instruction files',
  'Labels and sentences',
  'Ids and keys',
] as const;
export type Group = (typeof GROUPS)[number];

const GROUP_OF_ROLE: Record<TextRole, Group> = {
  content: 'Content',
  message: 'Messages',
  name: 'Names and titles',
  title: 'Names and titles',
  path: 'Paths and addresses',
  projectPath: 'Paths and addresses',
  value: 'Other values',
  projectText: 'Text of instruction files',
  projectValue: 'Details of instruction files',
  label: 'Labels and sentences',
  sentence: 'Labels and sentences',
  id: 'Ids and keys',
  key: 'Ids and keys',
  testKey: 'Ids and keys',
};

export interface FreeText {
  title: Group;
  texts: string[];
}

export function freeTextOf({ baseline, ...report }: ReportData): FreeText[] {
  const ranks = new Map<string, number>();
  const add = (text: string, group: Group): void => {
    const rank = GROUPS.indexOf(group);
    if (text !== '' && rank < (ranks.get(text) ?? Infinity)) ranks.set(text, rank);
  };
  const addCompared = (text: string, role: TextRole): void => {
    const group = GROUP_OF_ROLE[role];
    if (!ranks.has(text))
      add(
        text,
        GROUPS.indexOf(group) < GROUPS.indexOf('Values from the baseline')
          ? 'Values from the baseline'
          : group,
      );
  };
  const runs = report.runs.map(({ comparison, ...run }) => run);
  forEachText({ ...report, runs }, REPORT, (text, role, holder) => add(text, groupOf(text, role, holder)));
  for (const { comparison } of report.runs) forEachText(comparison, RUN.comparison, addCompared);
  forEachText(baseline, REPORT.baseline, addCompared);

  const groups = GROUPS.map((title): FreeText => ({ title, texts: [] }));
  for (const [text, rank] of ranks) groups[rank]!.texts.push(text);
  return groups.filter(({ texts }) => texts.length > 0);
}

function groupOf(text: string, role: TextRole, { kind, command }: Pick<Fact, 'kind'> & Route): Group {
  if (role === 'value' && (kind === 'command' || command === text)) return 'Commands and arguments';
  if (role === 'value' && (kind === 'path' || kind === 'url')) return 'Paths and addresses';
  return GROUP_OF_ROLE[role];
}
