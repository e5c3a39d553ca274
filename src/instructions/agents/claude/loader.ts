// What Claude does to any file that it takes as memory: excludes, size, stripping and imports.
import type { InstructionFile } from '../../../model/snapshot.ts';
import { MAX_FILE_BYTES } from '../../limits.ts';
import { describeFolder } from '../../paths.ts';
import { canBeSent } from '../../resolution.ts';
import { ImportWalk } from '../imports.ts';
import type { Found } from '../layout.ts';
import type { Candidate } from '../ledger.ts';
import { hasText, never, type Ruling, stripping, uncertain, unlessEmpty } from '../rulings.ts';
import type { Launch } from '../launch.ts';

export const STRIPPED = {
  'front matter': 'Claude Code removes front matter before it sends a file.',
  comment: 'Claude Code removes HTML comments that stand in a block of their own.',
};
const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|ico|bmp|pdf|zip|gz|tar|mp[34]|wav|mov|woff2?|ttf|exe|bin|wasm)$/i;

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

  /** `importsFate` is for a file whose imports do not wait with it. */
  offer(candidate: Candidate, ruling: Ruling, importsFate?: Ruling): void {
    const refusal = ruling.state === 'never' ? undefined : this.#refusal(candidate);
    const final = refusal ?? stripped(candidate.file, unlessEmpty(candidate.file, ruling));
    this.#launch.ledger.record(candidate, final);
    this.#imports.follow(candidate, refusal ?? importsFate ?? final);
  }

  wouldSendText(found: Found): boolean {
    return hasBody(found.file) && !this.#refusal(found);
  }

  finish(): void {
    this.#imports.finish();
  }

  #refusal({ name, file }: Found): Ruling | undefined {
    const setting = this.#excludedBy.get(name) ?? this.#excludedBy.get(file.path);
    if (setting)
      return never('C17', `claudeMdExcludes in ${setting} matches it.`, 'Remove or narrow that pattern.');
    if (file.bytes > MAX_FILE_BYTES)
      return never('C21', 'Claude Code leaves out a file of this size.', 'Split it.');
    return undefined;
  }

  #importRefusal(imported: Found, entry: Found): Ruling | undefined {
    const { layout, workdir } = this.#launch;
    const { path, unread } = imported.file;
    if (unread === 'not text' || NOT_TEXT.test(path))
      return never('C12', 'Claude Code imports only text files.');
    const refusal = this.#refusal(imported);
    if (refusal || entry.name.startsWith('~/.claude/') || layout.isWithin(path, workdir)) return refusal;
    return uncertain(
      'C13',
      'Not sent until approved',
      `The import leads outside the working folder, ${describeFolder(workdir)}.`,
      'Approve external imports in an interactive session, or start in a folder that holds the file.',
    );
  }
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
