/* Changes to files, in the forms that logs give them. */
import { diffArrays } from 'diff';
import type { FileChange } from '../model/call.ts';

/** With a path alone, the file changed and the log does not tell how. A `patch` is one file's hunks. */
export type Edit = { path: string } & (
  | { before: string; after: string }
  | { patch: string }
  | { whole: string }
  | { deleted: true }
  | { created: true }
  | object
);

/** Comparing takes time in the square of this. */
const MOST_CHANGED_LINES = 1000;

export function changeOf(edit: Edit): FileChange {
  const { path } = edit;
  // What the file held before is not known.
  if ('whole' in edit) return { path, added: linesOf(edit.whole).length };
  const lines = signedLinesOf(edit);
  if (!lines) return { path };
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { path, added: count('+'), removed: count('-') };
}

export function diffOf(edits: readonly Edit[]): string {
  const hasSeveralFiles = edits.some(({ path }) => path !== edits[0]!.path);
  const hunks = edits.map((edit, index) => {
    const body = hunkOf(edit);
    if (edit.path === edits[index - 1]?.path) return body[0]?.startsWith('@@') ? body : ['@@', ...body];
    if (!hasSeveralFiles && !('deleted' in edit)) return body;
    return [`--- ${edit.path}`, `+++ ${'deleted' in edit ? '/dev/null' : edit.path}`, ...body];
  });
  return hunks.flat().join('\n');
}

function hunkOf(edit: Edit): string[] {
  if ('whole' in edit) return signed('+', linesOf(edit.whole));
  const lines = signedLinesOf(edit);
  if (lines || !('before' in edit)) return lines ?? [];
  return signed('-', linesOf(edit.before)).concat(signed('+', linesOf(edit.after)));
}

function signedLinesOf(edit: Edit): string[] | undefined {
  if ('patch' in edit) return linesOf(edit.patch);
  if (!('before' in edit)) return undefined;
  const [before, after] = [linesOf(edit.before), linesOf(edit.after)];
  if (before.length === 0 || after.length === 0) return signed('-', before).concat(signed('+', after));
  return diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES })?.flatMap(
    ({ added, removed, value }) => signed(added ? '+' : removed ? '-' : ' ', value),
  );
}

function signed(sign: string, lines: readonly string[]): string[] {
  return lines.map((line) => sign + line);
}

function linesOf(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Reads a unified or git diff, or Codex's `*** Begin Patch`. Models miscount hunks, so no library's parser takes theirs. */
export function editsOfPatch(text: string): Edit[] {
  const lines = linesOf(text);
  const first = lines.find((line) => /^(?:\*\*\* (?:Begin Patch|\w+ File: )|diff --git |--- )/.test(line));
  const files = first?.startsWith('***') ? filesOfCodexPatch(lines) : filesOfUnifiedDiff(lines);
  return files.flatMap(editsOfFile);
}

/** A new file has no `from`, and a deleted one no `to`. */
interface PatchedFile {
  from?: string;
  to?: string;
  hunks: string[];
}

function editsOfFile({ from, to, hunks }: PatchedFile): Edit[] {
  const patch = hunks.length > 0 ? { patch: hunks.join('\n') } : {};
  if (!to) return from ? [{ path: from, deleted: true, ...patch }] : [];
  const edit = { path: to, ...patch };
  return from && from !== to ? [{ path: from, deleted: true }, edit] : [edit];
}

function filesOfCodexPatch(lines: readonly string[]): PatchedFile[] {
  const files: PatchedFile[] = [];
  for (const line of lines) {
    if (line.startsWith('*** End Patch')) break;
    const [, verb, rest] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.*)/.exec(line) ?? [];
    const path = rest?.trim();
    const file = files.at(-1);
    if (verb === 'Move to' && file) file.to = path;
    else if (verb)
      files.push({
        from: verb === 'Add File' ? undefined : path,
        to: verb === 'Delete File' ? undefined : path,
        hunks: [],
      });
    else if (!line.startsWith('***')) file?.hunks.push(line);
  }
  return files;
}

function filesOfUnifiedDiff(lines: readonly string[]): PatchedFile[] {
  const files: PatchedFile[] = [];
  let file: PatchedFile | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const isInHunks = file !== undefined && file.hunks.length > 0;
    if (line.startsWith('diff --git ')) {
      // Its two names are equal, or later lines give them.
      const names = line.slice('diff --git '.length);
      const path = pathOf(names.slice((names.length + 1) / 2));
      files.push((file = { from: path, to: path, hunks: [] }));
    } else if (isFileHeader(lines, index)) {
      if (!file || isInHunks) files.push((file = { hunks: [] }));
      const from = pathOf(line.slice(4));
      file.to = pathOf(lines[++index]!.slice(4));
      // `diff -u a.orig a` renames nothing.
      if (!from || !file.to) file.from = from;
    } else if (!file) continue;
    else if (line.startsWith('@@') || (isInHunks && /^(?:[-+ \\]|$)/.test(line))) file.hunks.push(line);
    else if (isInHunks) continue;
    else if (line.startsWith('deleted file mode')) file.to = undefined;
    else if (/^(?:rename|copy) to /.test(line)) file.to = unquoted(line.replace(/^\w+ to /, ''));
    else if (line.startsWith('rename from ')) file.from = unquoted(line.slice('rename from '.length));
    else if (line.startsWith('copy from ')) file.from = undefined;
  }
  return files;
}

/** A removed `-- comment` before an added `++ x` looks the same, but no hunk follows it. */
function isFileHeader(lines: readonly string[], index: number): boolean {
  return ['--- ', '+++ ', '@@'].every((start, offset) => lines[index + offset]?.startsWith(start));
}

function pathOf(name: string): string | undefined {
  const path = unquoted(name.split('\t', 1)[0]!.trim());
  return path === '/dev/null' ? undefined : path.replace(/^[ab]\//, '');
}

/** Git quotes an unusual name, and writes its UTF-8 bytes in octal. */
function unquoted(name: string): string {
  if (!/^".*"$/.test(name)) return name;
  return name.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal?: string, character?: string) => {
    const bytes = octal?.match(/\d+/g)?.map((digits) => parseInt(digits, 8));
    return bytes ? Buffer.from(bytes).toString() : character!;
  });
}
