// What was not read, or not all of it.
import type { InstructionFile, Settings } from '../../model/snapshot.ts';
import { formatCount, plural } from '../../common/units.ts';
import { MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES } from '../limits.ts';
import { isMarkdown } from '../paths.ts';
import type { DiagnosticDraft } from './kinds.ts';
import type { CheckedProject } from './project.ts';

const IN_PARTS = 'Check one part of the project at a time with --root.';

const REMEDIES = {
  syntax: { code: 'broken-syntax', fix: 'Correct the syntax; until then its keys may have no effect.' },
  limit: { code: 'limit-reached', fix: 'Shorten it.' },
  encoding: { code: 'unreadable', fix: 'Save it as UTF-8.' },
} as const;

export function* findUnreadable({
  snapshot,
  documents,
  proseFiles,
}: CheckedProject): Iterable<DiagnosticDraft> {
  const prose = new Set(proseFiles);
  for (const file of snapshot.files) {
    const rulings = documents.get(file.path) ?? [];
    const isEntry = rulings.some(({ isEntry }) => isEntry);
    if (!isEntry && !prose.has(file) && !(rulings.length > 0 && isMarkdown(file.path))) continue;
    // The front matter of a file that is only imported or linked decides nothing.
    yield* problemsOf(file).filter(({ code }) => isEntry || code !== 'broken-syntax');
    yield* whyUnread(file);
  }
  for (const settings of snapshot.settings) {
    yield* problemsOf(settings).map((draft) => ({ ...draft, agents: [settings.agent] }));
  }
  for (const { path, target } of snapshot.symlinks) {
    if (target !== undefined) continue;
    const fix = 'Point it at a file that exists, or remove it.';
    yield { code: 'broken-symlink', path, message: 'This symlink leads nowhere, so agents skip it.', fix };
  }
  if (snapshot.filesLeftOut) {
    const message = `The limit of ${formatCount(MAX_FILES)} files left ${plural(snapshot.filesLeftOut, 'file')} unchecked.`;
    yield { code: 'limit-reached', path: '.', message, fix: IN_PARTS };
  }
}

export function problemsOf({ path, problems = [] }: InstructionFile | Settings): DiagnosticDraft[] {
  return problems.map(({ kind, line, message }) => ({ ...REMEDIES[kind ?? 'syntax'], path, line, message }));
}

export function whyUnread({ path, unread, bytes }: InstructionFile): DiagnosticDraft[] {
  if (unread === 'not text') return [{ ...REMEDIES.encoding, path, message: 'The file is not UTF-8 text.' }];
  if (unread === 'unreadable')
    return [
      { code: 'unreadable', path, message: 'The file cannot be opened.', fix: 'Check its permissions.' },
    ];
  if (unread !== 'too large') return [];
  const [limit, fix] =
    bytes > MAX_FILE_BYTES
      ? [`${MAX_FILE_BYTES / 2 ** 20} MiB a file`, 'Split it.']
      : [`${MAX_TOTAL_BYTES / 2 ** 20} MiB in all`, IN_PARTS];
  return [
    {
      code: 'limit-reached',
      path,
      message: `The file is past the limit of ${limit}, and was not read.`,
      fix,
    },
  ];
}
