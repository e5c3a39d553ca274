import { sum } from '../../common/collections.ts';
import { formatCount, plural } from '../../common/units.ts';
import type { Run } from '../../model/report.ts';
import { nameOfFinding } from '../../report/finding-names.ts';
import { abridge } from '../../report/story/abridge.ts';
import { changedFiles } from '../../report/story/changes.ts';
import { isWorthNoting, tellStory, type Story } from '../../report/story/index.ts';
import { holds, type Passage } from '../../report/story/passages.ts';
import { firstLine } from '../wording/report.ts';
import {
  checkedMarkOf,
  describeLines,
  describeWork,
  failuresIn,
  lineOf,
  type Line,
} from '../wording/story.ts';
import { code, prose } from './escape.ts';
import { boundedList } from './lists.ts';

const FILES_SHOWN = 20;

/** The story in at most `limit` lines. The work of subagents is shown where all of it fits. */
export function storyBlock(run: Run, limit: number): string {
  const story = tellStory(run);
  const lines =
    countLines(story.passages) <= limit
      ? story.passages.flatMap((passage) => nestedLines(story, passage))
      : abridge(story, limit).map((passage) => itemOf(story, passage));
  return lines.join('\n');
}

function countLines(passages: readonly Passage[]): number {
  return sum(passages.map(({ kind, parts }) => 1 + (kind === 'nest' ? countLines(parts!) : 0)));
}

function nestedLines(story: Story, passage: Passage): string[] {
  if (passage.kind !== 'nest') return [itemOf(story, passage)];
  const work = passage.parts!.flatMap((part) => nestedLines(story, part));
  return [
    itemOf(story, { kind: 'single', from: passage.from, to: passage.from + 1 }),
    ...work.map((line) => `  ${line}`),
  ];
}

function itemOf(story: Story, passage: Passage): string {
  const names = story.findings
    .filter((each) => each.level !== 'note' && holds(passage, each.moment) && isWorthNoting(story, each))
    .map(({ observation }) => ` ← **${prose(nameOfFinding(observation.code))}**`)
    .join('');
  if (passage.kind !== 'group' || passage.parts) return `- ${textOf(lineOf(story.moments, passage))}${names}`;
  const leftOut = story.moments.slice(passage.from, passage.to);
  const work = describeWork(leftOut) || plural(leftOut.length, 'step');
  return `- … ${spaced([work, failuresIn(leftOut)?.words], ', ')}${names}`;
}

export function changesBlocks(run: Run): string[] {
  if (!run.changes?.length) return [];
  const changes = changedFiles(run, tellStory(run).moments);
  const items = changes.map((change) => {
    const { path, role } = change;
    const file = spaced([code(path), ...describeLines(change), role && role !== 'source' && `(${role})`]);
    return spaced([file, checkedMarkOf(change)?.words], ' · ');
  });
  return [`### ${plural(changes.length, 'file')} changed`, boundedList(items, FILES_SHOWN)];
}

function textOf({ verb, object, lines, rounds, status, detail, message }: Line): string {
  const deed = [verb && prose(verb), object && code(object), ...describeLines(lines)];
  const words = status && prose(status.words);
  const isCalm = status?.look === 'ok';
  return spaced(
    [
      spaced([...deed, rounds !== undefined && `×${formatCount(rounds)}`]),
      words && (isCalm ? words : `**${words}**`),
      detail && prose(detail),
      message && code(firstLine(message)),
    ],
    ' · ',
  );
}

function spaced(parts: (string | false | undefined)[], separator = ' '): string {
  return parts.filter(Boolean).join(separator);
}
