import { append } from '../../common/collections.ts';
import type { InstructionFile } from '../../model/snapshot.ts';
import type { Side } from './index.ts';

/** A line that more files than this share says nothing of where one went. */
const MAX_FILES_WITH_LINE = 20;

/** The old path by the new one, for each file that is gone and of which a new file holds over half. */
export function findRenames(before: Side, after: Side): Map<string, string> {
  const gone = onlyIn(before, after).map((file) => ({ path: file.path, lines: linesOf(file) }));
  const holders = new Map<string, typeof gone>();
  for (const file of gone) for (const line of file.lines) append(holders, line, file);

  const pairs = onlyIn(after, before).flatMap((file) => {
    const lines = linesOf(file);
    const candidates = new Set(
      [...lines].flatMap((line) => {
        const files = holders.get(line) ?? [];
        return files.length > MAX_FILES_WITH_LINE ? [] : files;
      }),
    );
    return [...candidates].map((old) => {
      const shared = [...lines].filter((line) => old.lines.has(line)).length;
      return { from: old.path, to: file.path, likeness: shared / Math.max(lines.size, old.lines.size) };
    });
  });

  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to, likeness } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (likeness <= 0.5 || renames.has(to) || taken.has(from)) continue;
    renames.set(to, from);
    taken.add(from);
  }
  return renames;
}

/** A file that became a symlink has moved too. */
function onlyIn({ snapshot }: Side, other: Side): InstructionFile[] {
  const there = new Set([...other.paths, ...other.snapshot.files.map(({ path }) => path)]);
  for (const { path } of other.snapshot.symlinks) there.delete(path);
  return snapshot.files.filter(({ path }) => !there.has(path));
}

function linesOf({ text = '' }: InstructionFile): Set<string> {
  return new Set(text.split('\n').filter((line) => line.trim() !== ''));
}
