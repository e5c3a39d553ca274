// What Claude does to any file that it takes as memory: excludes, size, stripping and imports.
import type { InstructionFile } from '../../../model/snapshot.ts';
import { MAX_FILE_BYTES } from '../../limits.ts';
import { describeFolder, isBelow } from '../../paths.ts';
import { canBeSent } from '../../resolution.ts';
import { ImportWalk, type OwnFates } from '../imports.ts';
import type { Found } from '../layout.ts';
import type { Candidate } from '../ledger.ts';
import { hasText, never, refusedImport, type Ruling, stripping, uncertain, unlessEmpty } from '../rulings.ts';
import type { Launch } from '../launch.ts';
import type { Copies } from './copies.ts';
import { refusedExtension } from './extensions.ts';

export const STRIPPED = {
  'front matter': 'Claude Code removes front matter before it sends a file.',
  comment: 'Claude Code removes the HTML comments of a block that starts with one.',
};

export class Loader {
  readonly #launch: Launch;
  readonly #imports: ImportWalk;
  /** The settings file that excludes each name. */
  readonly #excludedBy = new Map<string, string>();
  /** C11: the real files that were opened in this pass, sent or not. */
  #met = new Set<string>();
  /** The names that led to a file which was open already. */
  readonly #passedOver = new Set<string>();
  readonly #copies: Copies;

  constructor(launch: Launch, copies: Copies) {
    this.#copies = copies;
    this.#launch = launch;
    this.#imports = new ImportWalk(launch, {
      agent: 'claude',
      rule: 'C11',
      maxHops: 4,
      repeats: false,
      detail: 'An @path import is sent after the file that holds it, each file once.',
      refusal: (imported, entry) => this.#importRefusal(imported, entry),
      meet: ({ file }) => this.#meet(file),
      prepare: ({ name, file }, ruling) => this.#prepare(name, file, ruling),
    });

    // C17
    const { layout, workdir } = launch;
    for (const settings of [
      layout.settingsIn(layout.userFolder('claude'), 'settings.json'),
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
    const { file } = candidate;
    const passedOver = refusal ?? ((imports?.fate ?? ruling).active ? this.#meet(file) : undefined);
    if (passedOver) this.#passedOver.add(candidate.name);
    // A rule is known by its real name.
    const final = passedOver ?? this.#prepare(names.at(-1)!, file, unlessEmpty(file, ruling));
    // Under one more name, a file that is sent anyway still has this cause.
    const isSentAnyway = !refusal && passedOver && this.#launch.ledger.isSent(file.path);
    this.#launch.ledger.record(candidate, isSentAnyway ? ruling : final);
    this.#imports.follow(candidate, passedOver ?? imports?.fate ?? final, imports?.own);
  }

  /** Claude looks at the disk afresh when a file is read. */
  startPass(): void {
    this.#met = new Set();
  }

  /** What `look` opens can be opened again afterwards. */
  withoutMeeting(look: () => void): void {
    const before = new Set(this.#met);
    look();
    this.#met = before;
  }

  wouldSendText(found: Found): boolean {
    return hasBody(found.file) && !this.#refusal(found) && !this.#passedOver.has(found.name);
  }

  finish(): void {
    this.#imports.finish();
  }

  #meet({ path }: InstructionFile): Ruling | undefined {
    if (!this.#met.has(path)) return void this.#met.add(path);
    return never('C11', 'Claude Code opens each file once, and a rule has held this one back before.');
  }

  #prepare(name: string, file: InstructionFile, ruling: Ruling): Ruling {
    const final = stripped(file, ruling);
    if (final.active) this.#copies.add(file.path, name, this);
    return final;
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
    if (refusal || isBelow(entry.name, layout.userFolder('claude')) || isInside) return refusal;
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
