// Which CLAUDE.md files, AGENTS.md files and rules Claude takes, and in what order.
import { childOf, describeFolder, folderOf } from '../../paths.ts';
import { claudeMatcher, claudeScope } from '../globs.ts';
import type { Found, Match } from '../layout.ts';
import type { Candidate } from '../ledger.ts';
import {
  atStart,
  never,
  onPathToWorkdir,
  onReadBelow,
  onReadMatching,
  type Ruling,
  shadowed,
} from '../rulings.ts';
import { mainFile, type Launch } from '../launch.ts';
import { Loader } from './loader.ts';

const SHARED_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'];
const LOCAL_NAME = 'CLAUDE.local.md';
const CLAUDE_NAMES = [...SHARED_NAMES, LOCAL_NAME];
const AGENTS_NAMES = ['AGENTS.md', '.claude/AGENTS.md'];
const RULES = '\\.claude/rules/.+\\.md';

export class Memory {
  readonly #launch: Launch;
  readonly #loader: Loader;
  /** C2: every folder down to the working folder. */
  readonly #startFolders: string[];
  readonly #loadsBothNames: boolean;
  /** C5: the file that switches every AGENTS.md off. */
  readonly #switchedOffBy: Found | undefined;
  readonly #offered = new Set<string>();

  constructor(launch: Launch) {
    const { layout, workdir } = launch;
    this.#launch = launch;
    this.#loader = new Loader(launch);
    this.#startFolders = layout.foldersDownTo(workdir);
    this.#loadsBothNames = layout.settingsIn('~', '.claude/settings.json')?.loadsBothNames ?? false;
    this.#switchedOffBy = this.#startFolders.map((folder) => this.#claudeFileIn(folder)).findLast(Boolean);
  }

  loadAtStart(): void {
    const { layout, workdir } = this.#launch;
    const user = atStart('C1', 'User-level files apply in every project.');
    for (const found of layout.findIn('~', ['.claude/CLAUDE.md'])) this.#offer(mainFile(found, '~'), user);
    for (const rule of this.#rulesIn('~')) if (!claudeScope(rule.file)) this.#offerRule(rule, user);

    for (const folder of this.#startFolders) {
      const ruling = onPathToWorkdir('C3', folder, workdir);
      this.#offerNames(folder, SHARED_NAMES, ruling);
      for (const rule of folder === '~' ? [] : this.#rulesIn(folder)) {
        const scope = claudeScope(rule.file);
        // C14: the imports of a scoped rule do not wait for it.
        if (scope) this.#offerRule(rule, this.#scoped(scope, false), ruling);
        else this.#offerRule(rule, ruling);
      }
      this.#offerNames(folder, [LOCAL_NAME], ruling);
      const last = { ...ruling, rule: this.#loadsBothNames ? 'C7' : 'C5' };
      for (const found of this.#namesIn(folder, AGENTS_NAMES)) this.#offerAgentsFile(found, folder, last);
    }
  }

  /** C4 */
  loadOnRead(): void {
    const { foldersToTarget, target } = this.#launch;
    if (!foldersToTarget) return;
    this.#offerMatchingRules('~');
    for (const folder of foldersToTarget) {
      const ruling = onReadBelow('C4', folder, true, target);
      this.#offerNames(folder, CLAUDE_NAMES, ruling);
      for (const rule of this.#rulesIn(folder)) if (!claudeScope(rule.file)) this.#offerRule(rule, ruling);
      this.#offerMatchingRules(folder);
    }
    for (const folder of this.#startFolders) this.#offerMatchingRules(folder);
    for (const folder of foldersToTarget) {
      const ruling = onReadBelow('C6', folder, true, target);
      for (const found of this.#namesIn(folder, AGENTS_NAMES)) this.#offerAgentsFile(found, folder, ruling);
    }
  }

  passOverTheRest(): void {
    const launch = this.#launch;
    const { layout, target } = launch;
    const rest = (matches: readonly Match[]): Match[] =>
      matches.filter(({ name }) => !this.#offered.has(name));
    const later = (rule: string, folder: string): Ruling =>
      launch.isBelowWorkdir(folder)
        ? onReadBelow(rule, folder, false, target)
        : launch.outOfReach('C4', folder);

    for (const found of rest(layout.named(CLAUDE_NAMES))) {
      const ruling = found.folder.endsWith('.claude')
        ? never('C3', `Claude Code does not look for ${LOCAL_NAME} in a .claude folder.`, localFix(found))
        : later('C4', found.folder);
      this.#offer(mainFile(found, found.folder), ruling);
    }
    for (const found of rest(layout.named(AGENTS_NAMES))) {
      if (found.name === '~/.claude/AGENTS.md') {
        const fix = 'Add `@AGENTS.md` to ~/.claude/CLAUDE.md.';
        this.#offer(mainFile(found, '~'), never('C1', 'The only user-level name is CLAUDE.md.', fix));
      } else if (!found.name.startsWith('~/.'))
        this.#offerAgentsFile(found, found.folder, later('C6', found.folder));
    }
    for (const rule of rest(layout.matching(RULES))) {
      const scope = claudeScope(rule.file);
      const isInReach = rule.folder === '~' || launch.isBelowWorkdir(rule.folder);
      this.#offerRule(
        rule,
        scope && isInReach ? this.#scoped(scope, false, rule.folder) : later('C4', rule.folder),
      );
    }
    this.#loader.finish();
  }

  /** C5 to C7 */
  #offerAgentsFile(found: Found, folder: string, ruling: Ruling): void {
    const neighbour = this.#claudeFileIn(folder);
    const winner = this.#switchedOffBy ? (neighbour ?? this.#switchedOffBy) : neighbour;
    if (!winner || ruling.state === 'never') return this.#offer(mainFile(found, folder), ruling);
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

  #offerMatchingRules(folder: string): void {
    for (const rule of this.#rulesIn(folder)) {
      const scope = claudeScope(rule.file);
      if (scope && claudeMatcher(scope)(this.#targetFrom(folder)))
        this.#offerRule(rule, this.#scoped(scope, true));
    }
  }

  /** C10. The names of the folders above the root are not known, and `_` stands in for each. */
  #targetFrom(ruleFolder: string): string {
    const { target, workdir } = this.#launch;
    const base = ruleFolder === '~' ? workdir : ruleFolder;
    const levelsAbove = this.#startFolders.indexOf('.') - this.#startFolders.indexOf(base);
    if (this.#startFolders.includes(base) && levelsAbove >= 0) return '_/'.repeat(levelsAbove) + target!;
    return target!.slice(base.length + 1);
  }

  #scoped(scope: readonly string[], isMatch: boolean, nestedFolder = '~'): Ruling {
    const { target, foldersToTarget } = this.#launch;
    const globs = nestedFolder === '~' ? scope : [`${scope.join(', ')} under ${nestedFolder}/`];
    const ruling = onReadMatching('C9', globs, isMatch, target);
    const dotted = isMatch ? undefined : scope.find((glob) => glob.startsWith('./'));
    if (dotted) ruling.verdict.fix = `Write ${dotted.slice(2)}: a glob that starts with ./ matches nothing.`;
    if (target === undefined || foldersToTarget) return ruling;
    const reason = `${target} lies outside the working folder, so reading it adds nothing.`;
    return { ...ruling, verdict: { ...ruling.verdict, reason } };
  }

  #offerRule({ name, file, folder }: Match, ruling: Ruling, importsFate?: Ruling): void {
    const { layout, workdir } = this.#launch;
    const rulesFolder = childOf(folder, '.claude/rules');
    const candidate: Candidate = { name, file, kind: 'rule', discovery: `in ${rulesFolder}/` };
    // C16
    const link = layout.snapshot.symlinks.find(
      ({ path, target, isFolder }) =>
        isFolder &&
        path.startsWith(rulesFolder) &&
        name.startsWith(`${path}/`) &&
        !layout.isWithin(target!, workdir),
    );
    if (!link || folder === '~') return this.#offer(candidate, ruling, importsFate);
    const reason = `${link.path} links to a folder outside the working folder, ${describeFolder(workdir)}.`;
    this.#offer(candidate, never('C16', reason, 'Link each rule file instead of the folder.'));
  }

  #offerNames(folder: string, names: readonly string[], ruling: Ruling): void {
    for (const found of this.#namesIn(folder, names)) this.#offer(mainFile(found, folder), ruling);
  }

  #offer(candidate: Candidate, ruling: Ruling, importsFate?: Ruling): void {
    this.#offered.add(candidate.name);
    this.#loader.offer(candidate, ruling, importsFate);
  }

  /** The user's own .claude folder is no project's, even for a project below the home folder. */
  #namesIn(folder: string, names: readonly string[]): Found[] {
    return this.#launch.layout.findIn(folder, names).filter(({ name }) => !name.startsWith('~/.claude/'));
  }

  #rulesIn(folder: string): Match[] {
    return this.#launch.layout.matching(RULES).filter((rule) => rule.folder === folder);
  }
}

function localFix({ folder }: Match): string {
  if (folder === '~/.claude') return 'Move its text into ~/.claude/CLAUDE.md.';
  return `Move it to ${childOf(folderOf(folder), LOCAL_NAME)}.`;
}

function importFix({ name }: Found, importer: string | undefined): string {
  const folder = folderOf(name);
  if (importer === undefined) return `Add a ${childOf(folder, 'CLAUDE.md')} that holds \`@AGENTS.md\`.`;
  const step = folderOf(importer) === folder ? '' : folder.endsWith('.claude') ? '.claude/' : '../';
  return `Add \`@${step}AGENTS.md\` to ${importer}.`;
}
