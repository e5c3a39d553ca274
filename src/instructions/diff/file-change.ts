// How one file changes for one agent in one folder.
import { diffArrays } from 'diff';
import { oncePerKey } from '../../common/collections.ts';
import type { Audience, LoadChange, LineChange } from '../../model/instruction-diff.ts';
import type { AgentName, InstructionFile } from '../../model/snapshot.ts';
import { STRIPPED } from '../agents/claude/loader.ts';
import { estimateTokens } from '../queries/documents.ts';
import type { ResolvedDocument } from '../resolution.ts';

/** The search is quadratic in this. Past it, the whole text counts as replaced. */
const MAX_EDITS = 3_000;

/** A file on one side, and what the agent makes of it. */
export interface Fate {
  agent: AgentName;
  file?: InstructionFile;
  document?: ResolvedDocument;
}

export type Effect = Pick<LoadChange, 'change' | 'lines'> & Omit<Audience, 'agents' | 'workdirs'>;

interface SentLine {
  line: number;
  text: string;
}

/** Many folders share a file, and it mostly fares the same in each. */
export function effectFinder(): (before: Fate, after: Fate) => Effect | undefined {
  const keyOf = ({ file, document }: Fate): unknown[] => [
    file?.path,
    whenSent(document),
    document?.timesSent,
    document?.bytesSent,
    document?.unsent?.map(({ lineStart, lineEnd }) => [lineStart, lineEnd]),
    document?.verdict.reason,
  ];
  const find = oncePerKey(
    ([before, after]: [Fate, Fate]) => effectOf(before, after),
    (fates) => JSON.stringify(fates.map(keyOf)),
  );
  return (before, after) => find([before, after]);
}

function effectOf(old: Fate, now: Fate): Effect | undefined {
  const [before, after] = [whenSent(old.document), whenSent(now.document)];
  if (!before && !after && now.document?.state !== 'cut') return undefined;
  const lines = changedLines(old, now);
  const change = kindOf(old, now, lines);
  if (!change) return undefined;
  const tokensOf = ({ file, document }: Fate): number =>
    whenSent(document) ? estimateTokens(file!, document) : 0;
  const tokens = { before: tokensOf(old), after: tokensOf(now) };
  return { change, lines, before, after, ...causeOf(change, old, now), tokens };
}

/** Nothing where the file was simply added, removed or edited. */
function causeOf(change: Effect['change'], old: Fate, now: Fate): Pick<Effect, 'reason' | 'fix'> {
  const { reason, fix } = now.document?.verdict ?? {};
  if (change === 'starts' && !now.document!.isEntry) return { reason };
  if (change === 'starts' && old.document) return { reason: `No longer so: ${old.document.verdict.reason}` };
  if (change === 'stops' && now.file && !reason) return { reason: 'The agent no longer comes across it.' };
  return change === 'stops' || change === 'cut' ? { reason, fix } : {};
}

function kindOf(old: Fate, now: Fate, lines: readonly LineChange[]): Effect['change'] | undefined {
  const [before, after] = [whenSent(old.document), whenSent(now.document)];
  if (lines.some(({ change }) => change === 'cut')) return 'cut';
  if (!after) return before ? 'stops' : undefined;
  if (!before) return 'starts';
  if (before !== after) return 'rescoped';
  const isUnreadEdit = now.file!.text === undefined && old.file!.bytes !== now.file!.bytes;
  if (lines.length > 0 || isUnreadEdit) return 'edited';
  return old.file!.path === now.file!.path ? undefined : 'renamed';
}

/** Undefined for a file that is never sent. A cut shows in its lines. */
function whenSent(document?: ResolvedDocument): string | undefined {
  if (!document || document.state === 'never' || document.state === 'shadowed') return undefined;
  const { state, active, verdict, timesSent } = document;
  if (state === 'cut' && !active) return undefined;
  return (state === 'cut' ? 'Sent at start' : verdict.summary) + (timesSent ? `, ${timesSent} times` : '');
}

/** A line that is still in the file, past the end of a budget, is cut; so is a new one there. */
function changedLines(old: Fate, now: Fate): LineChange[] {
  const [before, after] = [linesOf(old), linesOf(now)];
  const texts = (lines: SentLine[]): string[] => lines.map(({ text }) => text);
  const parts = diffArrays(texts(before.lines), texts(after.lines), { maxEditLength: MAX_EDITS }) ?? [
    { removed: true, added: false, count: before.lines.length },
    { removed: false, added: true, count: after.lines.length },
  ];
  const changes: LineChange[] = [];
  let [oldAt, newAt] = [0, 0];
  for (const { added, removed, count } of parts) {
    for (let left = count; left > 0; left--) {
      const oldLine = added ? undefined : before.lines[oldAt++]!.line;
      const newLine = removed ? undefined : after.lines[newAt++]!.line;
      const wasSent = oldLine !== undefined && oldLine < before.cutAt;
      if (newLine === undefined) {
        if (wasSent) changes.push({ change: 'stops', line: oldLine });
      } else if (newLine < after.cutAt) {
        if (!wasSent) changes.push({ change: 'starts', line: newLine });
      } else if (wasSent || added) changes.push({ change: 'cut', line: newLine });
    }
  }
  return changes;
}

/** The lines that would be sent but for a budget, and the first that it cuts. */
function linesOf(fate: Fate): { lines: SentLine[]; cutAt: number } {
  const { file, document } = fate;
  const isCut = document?.state === 'cut';
  if (!document || (!isCut && !whenSent(document))) return { lines: [], cutAt: Infinity };
  const { active, unsent = [] } = document;
  const texts = file?.text?.split('\n') ?? [];
  for (const { lineStart, lineEnd } of strippedFrom(fate)) texts.fill('', lineStart - 1, lineEnd);
  return {
    lines: texts.flatMap((text, index) => (text.trim() === '' ? [] : { line: index + 1, text })),
    cutAt: !isCut ? Infinity : active ? (unsent.at(-1)?.lineStart ?? Infinity) : 1,
  };
}

/** Only an active file has its unsent lines worked out. One that waits for a read will lose the same. */
function strippedFrom({ agent, file, document }: Fate): { lineStart: number; lineEnd: number }[] {
  const { active, unsent = [], kind, command } = document!;
  if (active) return unsent.filter(({ verdict }) => verdict.summary === 'Stripped');
  const isMemory = agent === 'claude' && command === undefined && kind !== 'subagent';
  return (file?.spans ?? []).filter((span) =>
    isMemory ? span.kind in STRIPPED : kind === 'rule' && span.kind === 'front matter',
  );
}
