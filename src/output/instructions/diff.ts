// `instructions diff`, for a terminal and for a pull request.
import { formatCount, listWords, plural } from '../../common/units.ts';
import { nameAgents } from '../../instructions/agents/index.ts';
import type {
  Audience,
  LoadChange,
  InstructionDiff,
  Revision,
  Tokens,
  TokenTotal,
} from '../../model/instruction-diff.ts';
import type { Diagnostic } from '../../model/snapshot.ts';
import { fit } from '../markdown/document.ts';
import { code, codeBlock, prose, proseWithCode } from '../markdown/escape.ts';
import { boundedList, firstItems } from '../markdown/lists.ts';
import { describeDiagnostics } from '../wording/instructions.ts';
import { describeLocation } from '../wording/report.ts';
import { entryOf } from './diagnostics.ts';

const SHOWN = { files: 30, totals: 12, findings: 20, audiences: 6, folders: 3, lines: 20, wholeFileLines: 4 };
const LINE_CHARACTERS = 160;
const THE_REST = 'in the JSON';

const CHANGES: Record<LoadChange['change'], { label: string; one: string; many: string }> = {
  stops: { label: 'Stops loading', one: 'stops loading', many: 'stop loading' },
  cut: { label: 'Cut by a budget', one: 'is cut by a budget', many: 'are cut by a budget' },
  starts: { label: 'Starts loading', one: 'starts loading', many: 'start loading' },
  rescoped: { label: 'Loads differently', one: 'loads differently', many: 'load differently' },
  edited: { label: 'Lines change', one: 'has changed lines', many: 'have changed lines' },
  renamed: { label: 'Renamed', one: 'is renamed', many: 'are renamed' },
};

/** How a path, and a sentence that may hold one, are written. */
interface Marks {
  path: (path: string) => string;
  sentence: (text: string) => string;
}
const PLAIN: Marks = { path: String, sentence: String };
const MARKDOWN: Marks = { path: code, sentence: proseWithCode };

export function diffAsText(diff: InstructionDiff): string {
  const totals = diff.totals.map(
    (total) =>
      `${nameAgents(total.agents)}, started in ${placeOf(total, PLAIN)}: ${describeTokens(total.tokens)}`,
  );
  const files = diff.files.map((file) =>
    [
      `${CHANGES[file.change].label}: ${titleOf(file, PLAIN)}`,
      ...file.audiences.map((audience) => describeAudience(audience, PLAIN)),
      ...excerptOf(file),
    ].join('\n  '),
  );
  const blocks = [
    `${sidesOf(diff, PLAIN)}: ${headlineOf(diff)}.`,
    totals.length > 0 ? ['Tokens sent, estimated:', ...firstItems(totals, SHOWN.totals)].join('\n  ') : '',
    ...files,
    ...diff.findings.added.map((finding) => `New: ${entryOf(finding)}`),
    resolvedOf(diff),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function diffAsMarkdown(diff: InstructionDiff): string {
  const { files, totals, findings } = diff;
  const rows = totals.map((total) => {
    const { before, after } = total.tokens;
    const place = placeOf(total, MARKDOWN).replaceAll('|', '\\|');
    return `| ${nameAgents(total.agents)} | ${place} | ${formatCount(before)} | ${formatCount(after)} | ${signed(after - before)} |`;
  });
  const table = [
    '| Agent | Started in | Tokens before | After | Change |',
    '| --- | --- | --: | --: | --: |',
    ...rows.slice(0, SHOWN.totals),
  ];
  const more = (count: number, noun: string): string =>
    count > 0 ? `${plural(count, `more ${noun}`)} not shown.` : '';
  return fit(
    [
      `## Agent instructions: ${headlineOf(diff)}`,
      rows.length > 0 ? table.join('\n') : '',
      more(rows.length - SHOWN.totals, 'row'),
      findings.added.length > 0
        ? `### New findings\n\n${boundedList(findings.added.map(findingItem), SHOWN.findings)}`
        : '',
      resolvedOf(diff),
      ...files.slice(0, SHOWN.files).map(fileBlock),
      more(files.length - SHOWN.files, 'change'),
    ],
    `---\n\n${sidesOf(diff, MARKDOWN)}, by render-trace-report. Tokens are estimates, and masking is best effort.\n`,
    THE_REST,
  );
}

function fileBlock(file: LoadChange): string {
  const audiences = file.audiences.map((audience) => describeAudience(audience, MARKDOWN));
  const excerpt = excerptOf(file);
  return [
    `### ${CHANGES[file.change].label}: ${titleOf(file, MARKDOWN)}`,
    boundedList(audiences, SHOWN.audiences),
    ...(excerpt.length > 0 ? [codeBlock(excerpt.join('\n'), 'diff')] : []),
  ].join('\n\n');
}

function findingItem(finding: Diagnostic): string {
  const { severity, message, fix } = finding;
  const advice = fix ? ` ${proseWithCode(fix)}` : '';
  return `**${severity}** ${prose(finding.code)} at ${code(describeLocation(finding))}: ${proseWithCode(message)}${advice}`;
}

function headlineOf({ agents, files, findings }: InstructionDiff): string {
  const counts = Object.entries(CHANGES).flatMap(([change, { one, many }]) => {
    const { size } = new Set(files.filter((file) => file.change === change).map(({ path }) => path));
    return size === 0 ? [] : `${plural(size, 'file')} ${size === 1 ? one : many}`;
  });
  const nothing =
    agents.length > 0 ? `no change for ${nameAgents(agents, 'or')}` : 'neither side has an instruction file';
  const added = findings.added.length > 0 ? `; new: ${describeDiagnostics(findings.added)}` : '';
  return (counts.length > 0 ? listWords(counts) : nothing) + added;
}

function resolvedOf({ findings: { resolved } }: InstructionDiff): string {
  return resolved.length > 0 ? `No longer found: ${describeDiagnostics(resolved)}.` : '';
}

function sidesOf({ before, after }: InstructionDiff, marks: Marks): string {
  const nameOf = ({ ref, commit }: Revision): string => {
    if (ref === undefined || commit === undefined) return 'the working tree';
    const short = commit.slice(0, 7);
    return commit.startsWith(ref) ? marks.path(short) : `${marks.path(ref)} (${short})`;
  };
  return `From ${nameOf(before)} to ${nameOf(after)}`;
}

function titleOf({ path, renamedFrom, lines }: LoadChange, marks: Marks): string {
  const counts = Object.entries({ starts: 'gained', stops: 'lost', cut: 'cut' }).flatMap(([kind, word]) => {
    const { length } = lines.filter(({ change }) => change === kind);
    return length > 0 ? `${plural(length, 'line')} ${word}` : [];
  });
  const origin = renamedFrom === undefined ? '' : `, formerly ${marks.path(renamedFrom)}`;
  return `${marks.path(path)}${origin}${counts.length > 0 ? ` (${counts.join(', ')})` : ''}`;
}

function describeAudience(audience: Audience, marks: Marks): string {
  const { workdirs, before, after, reason, fix, tokens } = audience;
  const lower = (when: string): string => marks.sentence(when[0]!.toLowerCase() + when.slice(1));
  const when = [before && before !== after && `was ${lower(before)}`, after && lower(after)];
  const folders = workdirs.map((folder) => folderName(folder, marks));
  const place = workdirs[0] === '.' ? '' : `, started in ${firstItems(folders, SHOWN.folders).join(', ')}`;
  const change = tokens.after - tokens.before;
  const growth = change === 0 ? '' : ` (${signed(change)} ${Math.abs(change) === 1 ? 'token' : 'tokens'})`;
  return [
    `${nameAgents(audience.agents)}${place}: ${when.filter(Boolean).join('; now ') || 'not sent'}${growth}.`,
    reason && marks.sentence(reason),
    fix && `Fix: ${marks.sentence(fix)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** In the manner of a text diff, with `!` for a line that is cut. Cut lines come first: no text diff shows them. */
function excerptOf({ change, lines }: LoadChange): string[] {
  const known = lines.filter(({ text }) => text !== undefined);
  const ordered = [
    ...known.filter((one) => one.change === 'cut'),
    ...known.filter((one) => one.change !== 'cut'),
  ];
  const limit = change === 'starts' || change === 'stops' ? SHOWN.wholeFileLines : SHOWN.lines;
  const shown = ordered.slice(0, limit).map(({ change: kind, line, text = '' }) => {
    const characters = Array.from(text.slice(0, 2 * LINE_CHARACTERS + 2));
    const kept =
      characters.slice(0, LINE_CHARACTERS).join('') + (characters.length > LINE_CHARACTERS ? '…' : '');
    return `${{ starts: '+', stops: '-', cut: '!' }[kind]} ${String(line).padStart(4)} | ${kept}`;
  });
  return known.length > limit ? [...shown, `  … ${plural(known.length - limit, 'more line')}`] : shown;
}

function placeOf({ workdir, alsoIn }: TokenTotal, marks: Marks): string {
  return (
    folderName(workdir, marks) + (alsoIn.length > 0 ? ` or ${plural(alsoIn.length, 'folder')} below` : '')
  );
}

function folderName(folder: string, marks: Marks): string {
  return folder === '.' ? 'the root' : marks.path(`${folder}/`);
}

function describeTokens({ before, after }: Tokens): string {
  return `${formatCount(before)} → ${formatCount(after)} (${signed(after - before)})`;
}

function signed(count: number): string {
  return `${count < 0 ? '−' : '+'}${formatCount(Math.abs(count))}`;
}
