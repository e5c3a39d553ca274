// GitHub Copilot, as its CLI behaves: rules P1 to P6.
import { groupBy } from '../../common/collections.ts';
import { describeFolder, isInProject } from '../paths.ts';
import { copilotMatcher, copilotScope } from './globs.ts';
import { ImportWalk } from './imports.ts';
import type { FileMatch, Found } from './layout.ts';
import {
  atStart,
  hasText,
  never,
  shadowed,
  onPathToWorkdir,
  onRead,
  refusedImport,
  type Ruling,
  uncertain,
  unlessEmpty,
} from './rulings.ts';
import { mainFile, type Launch } from './launch.ts';

const OWN_NAME = '.github/copilot-instructions.md';
const SHARED_NAMES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
const NESTED_NAMES = [OWN_NAME, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];
const DEPENDS = 'Sent by some Copilot products';

export function loadCopilot(launch: Launch): void {
  const { layout, workdir, target } = launch;
  const folders = layout.foldersFromRoot(workdir, ['.git']);
  const sender = new Sender(launch, folders[0]!);
  const rules = rulesByFolder(launch);

  const user = atStart('P1', 'User-level files apply in every project.');
  for (const found of layout.findIn(layout.userFolder('copilot'), ['copilot-instructions.md']))
    sender.offerMain(found, '~', user);
  for (const names of [[OWN_NAME], SHARED_NAMES]) {
    for (const folder of folders) {
      for (const found of layout.findIn(folder, names))
        sender.offerMain(found, folder, onPathToWorkdir('P1', folder, workdir));
    }
  }
  const startRules = [...new Set(['~', ...folders])].flatMap((folder) => rules.get(folder) ?? []);
  for (const isScoped of [false, true]) {
    for (const rule of startRules.filter(({ file }) => !!copilotScope(file) === isScoped))
      sender.offerRule(rule, rule.folder === '~' ? user : onPathToWorkdir('P2', rule.folder, workdir));
  }
  for (const folder of launch.foldersToTarget?.toReversed() ?? []) {
    const ruling = onRead('P4', { folder }, true, target);
    for (const found of layout.findIn(folder, NESTED_NAMES)) sender.offerMain(found, folder, ruling);
    for (const rule of rules.get(folder) ?? []) sender.offerRule(rule, ruling);
  }

  const passedOver = (folder: string): Ruling => {
    if (launch.isBelowWorkdir(folder)) return onRead('P4', { folder }, false, target);
    return folders.includes(folder)
      ? never('P1', 'Copilot CLI reads this name only below its working folder.', 'Move it up one folder.')
      : launch.beyondRoot('P1', folder, 'Copilot', ['.git']);
  };
  for (const found of layout.named(NESTED_NAMES)) {
    if (isInProject(found.folder)) sender.offerMain(found, found.folder, passedOver(found.folder));
  }
  for (const rule of [...rules.values()].flat()) sender.offerRule(rule, passedOver(rule.folder));
  sender.finish();
}

/** P3 */
export function lacksApplyTo({ name, file: { frontMatter } }: Found): boolean {
  return name.endsWith('.instructions.md') && !frontMatter?.applyTo && !frontMatter?.paths;
}

/** P2 */
function rulesByFolder({ layout }: Launch): Map<string, FileMatch[]> {
  const inFolders = ['\\.github/instructions/.+\\.instructions\\.md', '\\.claude/rules/.+\\.md']
    .flatMap((pattern) => layout.matching(pattern))
    .filter(({ folder }) => folder !== '~');
  const own = layout.matching('\\.copilot/instructions/.+\\.instructions\\.md');
  return groupBy([...own.filter(({ folder }) => folder === '~'), ...inFolders], ({ folder }) => folder);
}

class Sender {
  readonly #launch: Launch;
  readonly #root: string;
  readonly #imports: ImportWalk;
  readonly #offered = new Set<string>();
  /** The first start file with each text. */
  readonly #texts = new Map<string, Found>();
  /** The real files that were taken as a rule, as the user's, or from below the working folder. */
  readonly #taken = new Set<string>();
  readonly #timesSent = new Map<string, number>();
  /** P5: the files that are pasted into the entry at hand. */
  #met = new Set<string>();

  constructor(launch: Launch, root: string) {
    const { layout } = launch;
    this.#launch = launch;
    this.#root = root;
    this.#imports = new ImportWalk(launch, {
      agent: 'copilot',
      rule: 'P5',
      maxHops: 8,
      repeats: false,
      detail: 'An @path import is pasted in place, once for each file that Copilot finds by itself.',
      refusal: ({ file }, entry) => {
        const userFolder = layout.userFolder('copilot');
        const bound = layout.isWithin(entry.name, userFolder) ? userFolder : root;
        if (layout.isWithin(file.path, bound)) return undefined;
        const reason = `An import must stay inside ${describeFolder(bound)}.`;
        return refusedImport(never('P5', reason, 'Move the file there.'));
      },
      meet: ({ file: { path } }) =>
        this.#met.has(path) ? never('P5', 'It is pasted in already.') : void this.#met.add(path),
      prepare: (imported, ruling) => this.#count(imported, ruling),
    });
  }

  offerMain(found: Found, folder: string, ruling: Ruling): void {
    if (!this.#isNew(found)) return;
    const hasImports = !found.name.endsWith('GEMINI.md');
    const final =
      this.#repetition(found, ruling, hasImports) ?? this.#take(found, ruling, ruling, folder === '~');
    this.#launch.ledger.record(mainFile(found, folder), final);
    this.#met = new Set([found.file.path]);
    // P5: on a read, imports start from the real file.
    const importer = ruling.state === 'on demand' ? { ...found, name: found.file.path } : found;
    if (hasImports) this.#imports.follow(importer, final);
  }

  offerRule(rule: FileMatch, unscoped: Ruling): void {
    if (!this.#isNew(rule)) return;
    const ruling = unscoped.state === 'never' ? unscoped : this.#ruleRuling(rule, unscoped);
    const discovery = `in ${rule.name.includes('.claude/rules/') ? '.claude/rules/' : 'an instructions folder'}`;
    this.#launch.ledger.record(
      { ...rule, kind: 'rule', discovery },
      this.#take(rule, ruling, unscoped, true),
    );
  }

  finish(): void {
    this.#imports.finish();
    for (const [path, times] of this.#timesSent) this.#launch.ledger.countSent(path, times);
  }

  /** P2, P3 */
  #ruleRuling({ name, file }: FileMatch, unscoped: Ruling): Ruling {
    const { layout, target } = this.#launch;
    if (lacksApplyTo({ name, file })) {
      const reason = 'Without applyTo, Copilot CLI sends it, and VS Code does not apply it by itself.';
      return uncertain('P3', DEPENDS, reason, 'Add `applyTo: "**"`, or a narrower glob.');
    }
    const globs = copilotScope(file);
    const isRead =
      globs !== undefined &&
      target !== undefined &&
      unscoped.active &&
      copilotMatcher(globs)(layout.pathFrom(this.#root, target));
    const folder = unscoped.cause?.trigger?.folder;
    const isElsewhere = globs && folder !== undefined && !unscoped.active;
    const ruling = globs && !isElsewhere ? onRead('P2', { folder: '.', globs }, isRead, target) : unscoped;
    if (isElsewhere) ruling.verdict.summary += `, if it matches ${globs.join(', ')}`;
    if (!ruling.active || !file.frontMatter?.excludesAgent) return ruling;
    return { ...ruling, ...uncertain('P3', DEPENDS, 'Its excludeAgent keeps it from the others.') };
  }

  /** P6 */
  #repetition(found: Found, { state }: Ruling, hasImports: boolean): Ruling | undefined {
    if (state !== 'loaded at start' || !hasText(found.file)) return undefined;
    const { path, copyOf = path } = found.file;
    const text = [copyOf, ...(hasImports ? this.#imports.targetsOf(found) : [])].join('\n');
    const first = this.#texts.get(text);
    if (!first) return void this.#texts.set(text, found);
    return shadowed('P6', first.file.path, `${first.name} has the same text, which Copilot sends once.`);
  }

  /** P4: of the files below the working folder, each real one counts once, and none that lies outside the root. */
  #take(found: Found, ruling: Ruling, ofFolder = ruling, isOnce = false): Ruling {
    const { path } = found.file;
    if (ofFolder.state === 'on demand') {
      if (!this.#launch.layout.isWithin(path, this.#root))
        return never(
          'P4',
          `${found.name} links to a file outside ${describeFolder(this.#root)}.`,
          'Move the file there.',
        );
    }
    if (ofFolder.state === 'on demand' || isOnce) {
      if (this.#taken.has(path)) return never('P6', 'It is sent under another name.');
      if (ruling.active) this.#taken.add(path);
    }
    return this.#count(found, unlessEmpty(found.file, ruling));
  }

  #isNew({ name }: Found): boolean {
    return !this.#offered.has(name) && !!this.#offered.add(name);
  }

  #count({ file: { path } }: Found, ruling: Ruling): Ruling {
    if (ruling.active) this.#timesSent.set(path, (this.#timesSent.get(path) ?? 0) + 1);
    return ruling;
  }
}
