import { sum } from '../../common/collections.ts';
import {
  comparisonCaveats,
  describeDivergence,
  describeProvenance,
  describeSkipped,
  hasChanged,
  labelOfFinding,
} from '../wording/comparison.ts';
import type { ComparedRow, ComparedStep, ComparedValue, Comparison } from '../../model/comparison.ts';
import { plural } from '../../common/units.ts';
import { firstLine, NOT_RECORDED, STATUS_WORDS } from '../wording/report.ts';
import { code, codeBlock, prose, proseWithCode, proseWithCommands } from './escape.ts';
import { boundedList } from './lists.ts';

const SHOWN = { values: 12, changesOfRow: 4, rowsBeforeDivergence: 8, indent: 12 };

/** Findings and files, the first divergence, what the runs were made from, and at most `rowLimit` rows. */
export function comparisonBlocks(comparison: Comparison, rowLimit: number): string[] {
  const { divergence, good, provenance, changes, findings = [], files = [] } = comparison;
  const sentence = `${proseWithCommands(describeDivergence(comparison))}.`;
  if (!good) return [sentence];
  return [
    ...findings.map((each) => `**${labelOfFinding(each)}:** ${proseWithCode(each.finding)}`),
    ...(files.length > 0
      ? ['**Changed files**, baseline → this run:', boundedList(files.map(fileItem), SHOWN.values)]
      : []),
    divergence ? `**First divergence:** ${sentence}` : sentence,
    [prose(describeProvenance(comparison)), ...comparisonCaveats(comparison)].join(' '),
    boundedList([...provenance.filter(hasChanged), ...changes].map(valueItem), SHOWN.values),
    divergence ? rowsBlock(comparison, rowLimit) : '',
  ];
}

function fileItem({ label, good, bad }: ComparedValue): string {
  return good && bad ? `${code(label)}: ${prose(good)} → ${prose(bad)}` : prose(label);
}

function valueItem({ label, good, bad }: ComparedValue): string {
  const [before, after] = [good, bad].map((value) => (value === undefined ? NOT_RECORDED : code(value)));
  return good === undefined && bad === undefined ? prose(label) : `${prose(label)}: ${before} → ${after}`;
}

function rowsBlock({ rows, divergence }: Comparison, limit: number): string {
  if (rows.every((row) => row.type === 'skipped')) return '';
  const at = divergence?.row ?? 0;
  const start = Math.max(0, Math.min(at - SHOWN.rowsBeforeDivergence, rows.length - limit));
  const shown = rows.slice(start, start + limit);
  const outermost = Math.min(...shown.map((row) => row.depth));
  const lines = shown.flatMap((row, index) => {
    const indent = '  '.repeat(Math.min(row.depth - outermost, SHOWN.indent));
    if (row.type === 'skipped') return [`  ${indent}… ${describeSkipped(row)}`];
    return stepLines(row, indent, start + index === divergence?.row);
  });
  return codeBlock(
    [...notShown(rows.slice(0, start)), ...lines, ...notShown(rows.slice(start + limit))].join('\n'),
    'diff',
  );
}

function notShown(rows: ComparedRow[]): string[] {
  const steps = sum(rows.map((row) => (row.type === 'skipped' ? row.count : 1)));
  return steps > 0 ? [`  … ${plural(steps, 'step')} not shown`] : [];
}

/** As in a patch: - is the baseline, + this run. */
function stepLines(row: ComparedStep, indent: string, isDivergence: boolean): string[] {
  const [good, bad] = (['good', 'bad'] as const).map((side) => {
    const step = row[side];
    if (!step) return undefined;
    const status = step.status === 'ok' ? undefined : STATUS_WORDS[step.status];
    const message = row.type !== 'same' && step.message && firstLine(step.message);
    return [step.name, status, step.summary, message].filter(Boolean).join(' · ');
  });
  const signed = (minus: string | undefined, plus: string | undefined): string[] => [
    ...(minus === undefined ? [] : [`- ${indent}${minus}`]),
    ...(plus === undefined ? [] : [`+ ${indent}${plus}`]),
  ];
  const heads = row.type === 'same' || good === bad ? [`  ${indent}${bad}`] : signed(good, bad);
  if (isDivergence) heads.push(`${heads.pop()}  ← first divergence`);
  const { changes = [] } = row;
  const more = changes.length - SHOWN.changesOfRow;
  const details = changes
    .slice(0, SHOWN.changesOfRow)
    .flatMap(({ label, good, bad }) =>
      signed(good && `    ${label}: ${good}`, bad && `    ${label}: ${bad}`),
    );
  return [...heads, ...details, ...(more > 0 ? [`  ${indent}    … and more in the HTML`] : [])];
}
