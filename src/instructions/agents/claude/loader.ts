// What Claude does to any file that it takes as memory: excludes, size, stripping and imports.
import type { InstructionFile } from '../../../model/snapshot.ts';
import { MAX_FILE_BYTES } from '../../limits.ts';
import { describeFolder } from '../../paths.ts';
import { canBeSent } from '../../resolution.ts';
import { ImportWalk, type OwnFates } from '../imports.ts';
import type { Found } from '../layout.ts';
import type { Candidate } from '../ledger.ts';
import { hasText, never, refusedImport, type Ruling, stripping, uncertain, unlessEmpty } from '../rulings.ts';
import type { Launch } from '../launch.ts';
import { refusedExtension } from './extensions.ts';

export const STRIPPED = {
  'front matter': 'Claude Code removes front matter before it sends a file.',
  comment: 'Claude Code removes HTML comments that stand in a block of their own.',
};

export class Loader {
  readonly #launch: Launch;
  readonly #imports: ImportWalk;
  /** The settings file that excludes each name. */
  readonly #excludedBy = new Map<string, string>();

  constructor(launch: Launch) {
    this.#launch = launch;
    this.#imports = new ImportWalk(launch, {
      agent: 'claude',
      rule: 'C11',
      maxHops: 4,
      repeats: false,
      detail: 'An @path import is sent after the file that holds it, each file once.',
      refusal: (imported, entry) => this.#importRefusal(imported, entry),
      prepare: ({ file }, ruling) => stripped(file, ruling),
    });

    // C17
    const { layout, workdir } = launch;
    for (const settings of [
      layout.settingsIn('~', '.claude/settings.json'),
      layout.settingsIn(workdir, '.claude/settings.json'),
      layout.settingsIn(layout.rootOf(workdir, ['.git']) ?? workdir, '.claude/settings.local.json'),
      layout.settingsIn(workdir, '.claude/settings.local.json'),
    ]) {
      for (const { line, matches } of settings?.excludes ?? []) {
        for (const name of matches) this.#excludedBy.set(name, `${settings!.path}:${line}`);
      }
    }
  }

  /** `imports` is for a rule, whose imports do not wait with it. */
  offer(candidate: Candidate, ruling: Ruling, imports?: { fate: Ruling; own: OwnFates }): void {
    // C17: of a symlink only the name counts, unless it is a rule.
    const names = candidate.kind === 'rule' ? [candidate.name, candidate.file.path] : [candidate.name];
    const refusal = ruling.state === 'never' ? undefined : this.#refusal(candidate, names);
    const final = refusal ?? stripped(candidate.file, unlessEmpty(candidate.file, ruling));
    this.#launch.ledger.record(candidate, final);
    this.#imports.follow(candidate, refusal ?? imports?.fate ?? final, imports?.own);
  }

  wouldSendText(found: Found): boolean {
    return hasBody(found.file) && !this.#refusal(found);
  }

  finish(): void {
    this.#imports.finish();
  }

  #refusal({ name, file }: Found, names = [name]): Ruling | undefined {
    const setting = names.map((each) => this.#excludedBy.get(each)).find(Boolean);
    if (setting)
      return never('C17', `claudeMdExcludes in ${setting} matches it.`, 'Remove or narrow that pattern.');
    if (file.bytes > MAX_FILE_BYTES)
      return never('C21', 'Claude Code leaves out a file of this size.', 'Split it.');
    return undefined;
  }

  #importRefusal(imported: Found, entry: Found): Ruling | undefined {
    const { layout, workdir } = this.#launch;
    const { path, unread } = imported.file;
    if (unread === 'not text') return refusedImport(never('C12', 'Claude Code imports only text files.'));
    const extension = refusedExtension(imported.name);
    if (extension) {
      const fix = 'Remove the import, or put its text in a .md file.';
      return refusedImport(never('C12', `Claude Code imports no ${extension} file.`, fix));
    }
    const refusal = this.#refusal(imported);
    const isInside = layout.isWithin(path, workdir) && layout.isWithin(imported.name, workdir);
    if (refusal || entry.name.startsWith('~/.claude/') || isInside) return refusal;
    return refusedImport(untilApproved('C13', 'The import', workdir));
  }
}

export function untilApproved(rule: string, subject: string, workdir: string): Ruling {
  return uncertain(
    rule,
    'Not sent until approved',
    `${subject} leads outside the working folder, ${describeFolder(workdir)}.`,
    'Approve external imports in an interactive session, or start in a folder that holds the file.',
  );
}

function hasBody(file: InstructionFile): boolean {
  return file.unread ? hasText(file) : file.spans.some(({ kind }) => !(kind in STRIPPED));
}

/** C15 */
function stripped(file: InstructionFile, ruling: Ruling): Ruling {
  if (hasBody(file)) return stripping(file, ruling, STRIPPED);
  if (!canBeSent(ruling)) return ruling;
  return never('C15', 'It holds only comments or front matter, which Claude Code removes.');
}
