// C18 to C20: Claude's commands, skills and subagents, and the reviewers that people keep beside them.
import { groupBy } from '../../../common/collections.ts';
import { relative } from '../../paths.ts';
import type { DocumentKind } from '../../resolution.ts';
import { claudeMatcher, claudeScope } from '../globs.ts';
import type { FileMatch } from '../layout.ts';
import type { Candidate } from '../ledger.ts';
import { firstOfEachName } from '../names.ts';
import {
  atStart,
  invoked,
  listed,
  never,
  readingCause,
  type Ruling,
  shadowed,
  stripping,
  unlessEmpty,
  untilInvoked,
  waiting,
} from '../rulings.ts';
import type { Launch } from '../launch.ts';

type Named = Candidate & FileMatch;

const STRIPPED = { 'front matter': 'Front matter configures a command or skill; only its body is sent.' };

export class Commands {
  readonly #launch: Launch;
  /** Where Claude looks: from the working folder up to the git root, then on the way to the target. */
  readonly #projectFolders: string[];
  /** Skills and commands. Of those with one name, the first in reach wins. */
  readonly #invocable: Named[];
  readonly #winners = new Map<string, Named>();

  constructor(launch: Launch) {
    const { layout, workdir } = launch;
    this.#launch = launch;
    const inRepository = layout.rootOf(workdir, ['.git']) !== undefined;
    const folders = inRepository ? layout.foldersFromRoot(workdir, ['.git']) : layout.foldersDownTo(workdir);
    this.#projectFolders = folders.toReversed();

    const order = ['~', ...this.#projectFolders];
    this.#invocable = [
      ...this.#find('skill', 'skills/([^/]+)/SKILL\\.md', order),
      ...this.#find('command', 'commands/(.+)\\.md', order),
    ].map((named) => ({ ...named, command: named.stem.replaceAll('/', ':') }));
    const inReach = this.#invocable.filter((named) => this.#isInReach(named));
    const known = groupBy(
      inReach.filter((named) => !this.#isWaiting(named)),
      ({ command }) => command,
    );
    // C20: a nested skill whose name is taken gets its folder as a prefix.
    for (const named of inReach) {
      if (this.#isNested(named) && known.get(named.command)!.length > 1)
        named.command = `${relative(workdir, named.folder)}:${named.command}`;
    }
    // Skills with `paths` come after the rest, and among them the last wins.
    const scoped = inReach.filter((named) => this.#scopeOf(named)).reverse();
    for (const named of [...inReach.filter((each) => !this.#scopeOf(each)), ...scoped]) {
      if (!this.#winners.has(named.command!)) this.#winners.set(named.command!, named);
    }
  }

  /** C19: an invoked command's files come ahead of everything else. */
  attachFiles(): void {
    const { layout, ledger, workdir, command } = this.#launch;
    for (const named of this.#invocable) {
      const isWinner = this.#winners.get(named.command!) === named;
      const matched = isWinner && named.command === command;
      for (const found of named.file.imports ?? []) {
        const isHere = found.isAttachment && (found.workdir ?? workdir) === workdir;
        const attached = isHere && found.target !== undefined ? layout.find(found.target) : undefined;
        if (!attached) continue;
        const reason = `${named.file.path}:${found.line} attaches it.`;
        const later = isWinner
          ? waiting('C19', `Sent once /${named.command} is invoked`, reason)
          : never('C19', `${named.file.path} attaches it, but cannot be invoked here.`);
        const detail =
          "A command's @file is looked up from the working folder and attached when it is invoked.";
        ledger.linkImport(named.file.path, found, { to: attached.file.path, matched, rule: 'C19', detail });
        ledger.recordImported(
          attached,
          named.file.path,
          unlessEmpty(attached.file, matched ? atStart('C19', reason) : later),
        );
      }
    }
  }

  listAndInvoke(): void {
    const { ledger } = this.#launch;
    for (const named of this.#invocable)
      ledger.record(named, stripping(named.file, this.#invocableRuling(named), STRIPPED));
    this.#listSubagents();
    for (const reviewer of this.#find('reviewer', 'reviewers/([^/]+)\\.md', [])) {
      const reason = 'The reviewers folder is a convention that Claude Code does not read.';
      ledger.record(reviewer, never('C18', reason, 'Attach it with an @path in the command that reviews.'));
    }
  }

  #invocableRuling(named: Named): Ruling {
    const launch = this.#launch;
    const { file, folder, kind } = named;
    const invocation = `/${named.command}`;
    if (!this.#isInReach(named)) {
      if (kind !== 'skill' || !launch.isBelowWorkdir(folder)) return launch.outOfReach('C18', folder);
      const cause = readingCause({ folder });
      const reason = 'It is a skill of a folder below the working folder.';
      return { ...waiting('C18', `Listed once ${cause.condition}`, reason), cause };
    }
    const winner = this.#winners.get(named.command!)!;
    if (winner !== named) {
      return shadowed(
        'C20',
        winner.file.path,
        `${winner.name} also answers to ${invocation}, and wins.`,
        'Rename one of them.',
      );
    }
    if (named.command === launch.command) return unlessEmpty(file, invoked('C19', invocation));
    if (file.frontMatter?.disablesModelInvocation) {
      return untilInvoked(
        'C18',
        invocation,
        'disable-model-invocation keeps it off the list that the model gets.',
      );
    }
    if (this.#isWaiting(named)) {
      const cause = readingCause({ folder: launch.workdir, globs: this.#scopeOf(named) });
      const reason = `Its paths keep it off the list until then; the body waits for ${invocation}.`;
      return { ...waiting('C18', `Listed once ${cause.condition}`, reason), cause };
    }
    return listed(
      'C18',
      `The model gets its name and description; the body waits for ${invocation}.`,
      invocation,
    );
  }

  #isNested({ folder }: Named): boolean {
    return this.#launch.isBelowWorkdir(folder);
  }

  /** The folder of a nested skill takes the place of its `paths`. */
  #scopeOf(named: Named): string[] | undefined {
    return named.kind === 'skill' && !this.#isNested(named) ? claudeScope(named.file) : undefined;
  }

  #isWaiting(named: Named): boolean {
    const { workdir, target, foldersToTarget } = this.#launch;
    const scope = this.#scopeOf(named);
    return scope !== undefined && !(foldersToTarget && claudeMatcher(scope)(relative(workdir, target!)));
  }

  #listSubagents(): void {
    const launch = this.#launch;
    const ruleOn = firstOfEachName({
      listed: listed('C18', 'The model gets its name and description; only the subagent gets the body.'),
      incomplete: never('C18', 'A subagent needs a name and a description.', 'Add both to its front matter.'),
      clashRule: 'C20',
    });
    for (const subagent of this.#find('subagent', 'agents/(.+)\\.md', [...this.#projectFolders, '~'])) {
      const ruling = this.#isInReach(subagent) ? ruleOn(subagent) : launch.outOfReach('C18', subagent.folder);
      launch.ledger.record(subagent, ruling);
    }
  }

  #isInReach({ folder, kind }: Named): boolean {
    if (folder === '~' || this.#projectFolders.includes(folder)) return true;
    return kind === 'skill' && (this.#launch.foldersToTarget?.includes(folder) ?? false);
  }

  /** Those in the folders of `order` come first, in that order. */
  #find(kind: DocumentKind, pattern: string, order: readonly string[]): Named[] {
    const rankOf = ({ folder }: FileMatch): number =>
      order.includes(folder) ? order.indexOf(folder) : order.length;
    const discovery = `in a .claude/${pattern.split('/')[0]} folder`;
    return this.#launch.layout
      .matching(`\\.claude/${pattern}`)
      .map((match) => ({ ...match, kind, discovery }))
      .sort((a, b) => rankOf(a) - rankOf(b));
  }
}
