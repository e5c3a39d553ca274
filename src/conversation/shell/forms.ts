/* A command in the form in which it is held against a rule that names one. */
import { posix } from 'node:path';
import { unique } from '../../common/collections.ts';
import { digestOf } from '../../diagnose/probes/text.ts';
import type { CommandForm, Digest } from '../../model/signals.ts';
import type { SimpleCommand } from './index.ts';

const KEPT = { words: 8, flags: 16, folders: 8, commands: 24 };
const RUNNER = /^(?:npx|bunx|npm|pnpm|yarn|uvx?|poetry|pipenv|pdm|pipx|bundle|conda|mamba|micromamba)$/;
const DOES_NOTHING = /^(?:--help|--version|--dry-run)$|^git (?:(?:stash|worktree) (?:list|show)|clean -\w*n)/;
const GIT_SETTING = /^(?:-C|-c|--git-dir|--work-tree)$/;

/** By the command's first words. */
const SPELLINGS: Record<string, Record<string, string>> = {
  'git push': { '-f': '--force' },
  'git commit': { '-n': '--no-verify', '-a': '--all' },
  'git add': { '-A': '--all', '-f': '--force' },
  rm: { '-R': '-r', '--recursive': '-r', '--force': '-f' },
};

/** What a call keeps. `folderOf` leads from where the agent started to where a command runs. */
export function formsOfCall(
  commands: readonly SimpleCommand[],
  folderOf: (folder: string) => string,
): CommandForm[] {
  return commands.slice(0, KEPT.commands).flatMap((command) => {
    const forms = formsOf(command);
    if (command.folder === undefined) return forms;
    const folders = folderDigests(folderOf(command.folder));
    return forms.map((form) => ({ ...form, folders }));
  });
}

/** The outermost first: `sudo uv run pytest` is a use of `sudo`, of `uv` and of `pytest`. */
export function formsOf({ launchers, path, args }: SimpleCommand): CommandForm[] {
  const own = [path.replace(/^(?:\.|(?:\/usr)?\/bin)\//, ''), ...args];
  if ([...args, own.slice(0, 3).join(' ')].some((text) => DOES_NOTHING.test(text))) return [];
  const runner = launchers.findIndex((word) => RUNNER.test(word));
  return [
    ...(launchers.includes('sudo') ? [formOf(['sudo', ...own])] : []),
    ...(runner < 0
      ? [formOf(own)]
      : [formOf([...launchers.slice(runner), ...own]), { ...formOf(own), isLaunched: true }]),
  ];
}

/** Of each folder on the way down to this one. */
export function folderDigests(folder: string): Digest[] {
  const names = posix.normalize(folder).replace(/\/$/, '').split('/').slice(0, KEPT.folders);
  return names[0] === '.' ? [] : names.map((_, depth) => digestOf(names.slice(0, depth + 1).join('/')));
}

/** Whether `command` is `rule`, perhaps with more arguments. */
export function isCaseOf(command: CommandForm, rule: CommandForm): boolean {
  return (
    rule.words.every((word, index) => command.words[index] === word) &&
    rule.flags.every((flag) => command.flags.includes(flag))
  );
}

function formOf([program = '', ...args]: readonly string[]): CommandForm {
  let start = 0;
  while (program === 'git' && GIT_SETTING.test(args[start] ?? '')) start += 2;
  const [words, flags]: [string[], string[]] = [[program], []];
  for (const arg of args.slice(start)) {
    const [, flag, value] = /^(--[\w-]+)=(.*)/s.exec(arg) ?? [];
    if (flag) {
      flags.push(flag);
      words.push(value!);
    } else if (/^(?:git|rm)$/.test(program) && /^-[a-z]{2,9}$/i.test(arg))
      flags.push(...Array.from(arg.slice(1), (letter) => `-${letter}`));
    else (arg.startsWith('-') ? flags : words).push(arg);
  }
  if (/^(?:npm|pnpm|yarn)$/.test(program)) {
    if (words[1] === 'run' && words.length > 2) words.splice(1, 1);
    else if (words[1] === 'i') words[1] = 'install';
  }
  const spellings = SPELLINGS[program === 'git' ? `git ${words[1]}` : program];
  return {
    words: words.slice(0, KEPT.words).map(digestOf),
    flags: unique(flags.slice(0, KEPT.flags).map((flag) => spellings?.[flag] ?? flag)).map(digestOf),
  };
}
