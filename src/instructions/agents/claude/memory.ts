// Which CLAUDE.md files, AGENTS.md files and rules Claude takes, and in what order.
import { childOf, folderOf, isInProject } from '../../paths.ts';
import { claudeMatcher, claudeScope } from '../globs.ts';
import type { Found, FileMatch } from '../layout.ts';
import type { Candidate } from '../ledger.ts';
import { atStart, never, onPathToWorkdir, onRead, type Ruling, shadowed } from '../rulings.ts';
import { mainFile, type Launch } from '../launch.ts';
import { Copies } from './copies.ts';
import { refusedExtension } from './extensions.ts';
import { Loader, untilApproved } from './loader.ts';

const SHARED_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'];
const LOCAL_NAME = 'CLAUDE.local.md';
const CLAUDE_NAMES = [...SHARED_NAMES, LOCAL_NAME];
const AGENTS_NAMES = ['AGENTS.md', '.claude/AGENTS.md'];
const RULES = '\\.claude/rules/.+\\.md';
const USER_LEVEL = 'User-level files apply in every project.';

export class Memory {
  readonly #launch: Launch;
  readonly #loader: Loader;
  /** C5: a plugin loads AGENTS.md, and opens again what the rest has opened. */
  readonly #agentsLoader: Loader;
  readonly #copies = new Copies();
  /** C2: every folder down to the working folder. */
  readonly #startFolders: string[];
  readonly #userFolder: string;
  readonly #loadsBothNames: boolean;
  /** C5: the file that switches every AGENTS.md off. */
  #switchedOffBy: Found | undefined;
  readonly #offered = new Set<string>();

  constructor(launch: Launch) {
    const { layout, workdir } = launch;
    this.#launch = launch;
    this.#loader = new Loader(launch, this.#copies);
    this.#agentsLoader = new Loader(launch, this.#copies);
    this.#userFolder = layout.userFolder('claude');
    this.#startFolders = layout.foldersDownTo(workdir);
    this.#loadsBothNames = layout.settingsIn(this.#userFolder, 'settings.json')?.loadsBothNames ?? false;
  }

  loadAtStart(): void {
    const { layout, workdir } = this.#launch;
    const user = atStart('C1', USER_LEVEL);
    for (const found of layout.findIn(this.#userFolder, ['CLAUDE.md']))
      this.#offer(mainFile(found, '~'), user);
    this.#offerRules('~', user, false);
    // A link to a user-level file brings no text of the project's.
    this.#switchedOffBy = this.#startFolders
      .map((folder) => this.#claudeFileIn(folder))
      .findLast(
        (found) => found && !(found.name !== found.file.path && this.#launch.ledger.isSent(found.file.path)),
      );

    for (const folder of this.#startFolders) {
      const ruling = onPathToWorkdir('C3', folder, workdir);
      this.#offerNames(folder, SHARED_NAMES, ruling);
      if (folder !== '~') this.#offerRules(folder, ruling, false);
      this.#offerNames(folder, [LOCAL_NAME], ruling);
      const last = { ...ruling, rule: this.#loadsBothNames ? 'C7' : 'C5' };
      for (const found of this.#namesIn(folder, AGENTS_NAMES)) this.#offerAgentsFile(found, folder, last);
    }
  }

  /** C4 */
  loadOnRead(): void {
    const { foldersToTarget, target, workdir } = this.#launch;
    if (!foldersToTarget) return;
    this.#copies.endStart();
    this.#loader.startPass();
    this.#agentsLoader.startPass();
    this.#offerRules('~', atStart('C1', USER_LEVEL), true);
    for (const folder of foldersToTarget) {
      const ruling = onRead('C4', { folder }, true, target);
      this.#offerNames(folder, CLAUDE_NAMES, ruling);
      this.#loader.withoutMeeting(() => this.#offerRules(folder, ruling, false));
      this.#offerRules(folder, ruling, true);
    }
    for (const folder of this.#startFolders) {
      if (folder !== '~') this.#offerRules(folder, onPathToWorkdir('C3', folder, workdir), true);
    }
    for (const folder of foldersToTarget) {
      const ruling = onRead('C6', { folder }, true, target);
      for (const found of this.#namesIn(folder, AGENTS_NAMES)) this.#offerAgentsFile(found, folder, ruling);
    }
  }

  passOverTheRest(): void {
    const launch = this.#launch;
    const { layout, target } = launch;
    const rest = (matches: readonly FileMatch[]): FileMatch[] =>
      matches.filter(({ name }) => !this.#offered.has(name));
    const later = (rule: string, folder: string): Ruling =>
      launch.isBelowWorkdir(folder)
        ? onRead(rule, { folder }, false, target)
        : launch.outOfReach('C4', folder);

    for (const found of rest(layout.named(CLAUDE_NAMES))) {
      const ruling = found.folder.endsWith('.claude')
        ? never('C3', `Claude Code does not look for ${LOCAL_NAME} in a .claude folder.`, localFix(found))
        : later('C4', found.folder);
      this.#offer(mainFile(found, found.folder), ruling);
    }
    for (const found of rest(layout.named(AGENTS_NAMES))) {
      if (found.name === childOf(this.#userFolder, 'AGENTS.md')) {
        const fix = `Add \`@AGENTS.md\` to ${childOf(this.#userFolder, 'CLAUDE.md')}.`;
        this.#offer(mainFile(found, '~'), never('C1', 'The only user-level name is CLAUDE.md.', fix));
      } else if (!found.name.startsWith('~/.'))
        this.#offerAgentsFile(found, found.folder, later('C6', found.folder));
    }
    for (const rule of rest(layout.matching(RULES))) this.#offerRule(rule, later('C4', rule.folder), false);
    this.#loader.finish();
    this.#agentsLoader.finish();
    for (const [path, times] of this.#copies.counts()) launch.ledger.countSent(path, times);
  }

  /** C5 to C7 */
  #offerAgentsFile(found: Found, folder: string, ruling: Ruling): void {
    const neighbour = this.#claudeFileIn(folder);
    const winner = this.#switchedOffBy ? (neighbour ?? this.#switchedOffBy) : neighbour;
    if (!winner || ruling.state === 'never')
      return this.#offer(mainFile(found, folder), ruling, this.#agentsLoader);
    const fix = importFix(
      found,
      neighbour && !neighbour.name.endsWith(LOCAL_NAME) ? neighbour.name : undefined,
    );
    const reason = `${winner.name} switches ${found.name} off.`;
    this.#offer(
      mainFile(found, folder),
      shadowed(this.#switchedOffBy ? 'C5' : 'C6', winner.file.path, reason, fix),
    );
  }

  #claudeFileIn(folder: string): Found | undefined {
    if (this.#loadsBothNames) return undefined;
    return this.#namesIn(folder, CLAUDE_NAMES).find((found) => this.#loader.wouldSendText(found));
  }

  #offerRules(folder: string, unscoped: Ruling, isRead: boolean): void {
    const rules = this.#rulesIn(folder);
    const unorderedIn = rules.length > 1 ? `${childOf(folder, '.claude/rules')}` : undefined;
    for (const rule of rules) this.#offerRule(rule, { ...unscoped, unorderedIn }, isRead);
  }

  /** Undefined for a file without `paths`. */
  #scoped({ file }: Found, folder: string, isRead: boolean): Ruling | undefined {
    const { layout, target, workdir, foldersToTarget } = this.#launch;
    const scope = claudeScope(file);
    if (!scope) return undefined;
    const base = folder === '~' ? workdir : folder; // C10
    const isMatch = isRead && claudeMatcher(scope)(layout.pathFrom(base, target!));
    const ruling = onRead('C9', { folder: isInProject(base) ? base : '.', globs: scope }, isMatch, target);
    const dotted = isMatch ? undefined : scope.find((glob) => glob.startsWith('./'));
    if (dotted) ruling.verdict.fix = `Write ${dotted.slice(2)}: a glob that starts with ./ matches nothing.`;
    if (target === undefined || foldersToTarget) return ruling;
    const reason = `${target} lies outside the working folder, so reading it adds nothing.`;
    return { ...ruling, verdict: { ...ruling.verdict, reason } };
  }

  /** C14: a rule and each file that it imports wait for their own `paths`, and take `unscoped` without any. */
  #offerRule(rule: FileMatch, unscoped: Ruling, isRead: boolean): void {
    const { name, file, folder } = rule;
    const candidate: Candidate = {
      name,
      file,
      kind: 'rule',
      discovery: `in ${childOf(folder, '.claude/rules')}/`,
    };
    const refusal = unscoped.state === 'never' ? unscoped : this.#linkRefusal(rule);
    if (refusal) return this.#offer(candidate, refusal);
    const of = (found: Found): Ruling => {
      const scoped = this.#scoped(found, folder, isRead);
      if (scoped) return { ...scoped, unorderedIn: unscoped.unorderedIn };
      return isRead ? never('C14', 'A read adds only what has paths.') : unscoped;
    };
    this.#offered.add(name);
    this.#loader.offer(candidate, of(rule), {
      fate: unscoped,
      own: { key: `${isRead} ${folder}`, of },
    });
  }

  /** C16 */
  #linkRefusal({ name, file, folder }: FileMatch): Ruling | undefined {
    const { layout, workdir } = this.#launch;
    if (name === file.path) return undefined;
    const extension = refusedExtension(file.path);
    if (extension)
      return never(
        'C16',
        `${name} links to a ${extension} file, which Claude Code does not load.`,
        'Make the .md file the real one, and link to it.',
      );
    const link = layout.snapshot.symlinks.find(
      ({ path, target }) =>
        `${name}/`.startsWith(`${path}/`) &&
        path.startsWith(childOf(folder, '.claude')) &&
        !layout.isWithin(target!, workdir),
    );
    return link && folder !== '~' ? untilApproved('C16', `The symlink ${link.path}`, workdir) : undefined;
  }

  #offerNames(folder: string, names: readonly string[], ruling: Ruling): void {
    for (const found of this.#namesIn(folder, names)) this.#offer(mainFile(found, folder), ruling);
  }

  #offer(candidate: Candidate, ruling: Ruling, loader = this.#loader): void {
    this.#offered.add(candidate.name);
    loader.offer(candidate, ruling);
  }

  /** The user's own .claude folder is no project's, even for a project below the home folder. */
  #namesIn(folder: string, names: readonly string[]): Found[] {
    return this.#launch.layout
      .findIn(folder, names)
      .filter(({ name }) => folderOf(name) !== this.#userFolder);
  }

  #rulesIn(folder: string): FileMatch[] {
    return this.#launch.layout.matching(RULES).filter((rule) => rule.folder === folder);
  }
}

function localFix({ folder }: FileMatch): string {
  if (folder === '~/.claude') return 'Move its text into ~/.claude/CLAUDE.md.';
  return `Move it to ${childOf(folderOf(folder), LOCAL_NAME)}.`;
}

function importFix({ name }: Found, importer: string | undefined): string {
  const folder = folderOf(name);
  if (importer === undefined) return `Add ${childOf(folder, 'CLAUDE.md')}, holding \`@AGENTS.md\`.`;
  const step = folderOf(importer) === folder ? '' : folder.endsWith('.claude') ? '.claude/' : '../';
  return `Add \`@${step}AGENTS.md\` to ${importer}.`;
}
