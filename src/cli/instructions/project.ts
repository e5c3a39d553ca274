import { Option, type Command } from 'commander';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { AGENT_NAMES } from '../../instructions/agent-names.ts';
import { realDisk } from '../../instructions/snapshot/disk.ts';
import type { Context } from '../../model/snapshot.ts';
import { repeatable } from '../read-options.ts';
import { tell } from '../terminal.ts';

export interface ProjectFlags extends Partial<Context> {
  root: string;
  /** False for --no-home. */
  home?: string | false;
  redact?: string[];
}

/** The flags of every `instructions` command. */
export function withProjectFlags(command: Command, { readsHome = true } = {}): Command {
  command.option('--root <dir>', "the project's root", '.');
  if (readsHome) command.option('--home <dir>', 'where user-level files lie (default: your home folder)');
  return command
    .addOption(
      new Option('--no-home', 'read no user-level file, and none above the root').hideHelp(!readsHome),
    )
    .addOption(new Option('--agent <agent>', 'default: each agent that has files here').choices(AGENT_NAMES))
    .option('--workdir <dir>', 'where the agent starts, relative to the root')
    .option('--target <path>', 'a file that the agent then reads, relative to the root')
    .option('--command <name>', 'a command or skill that is invoked')
    .addOption(repeatable(new Option('--redact <text>', 'also mask this text; repeatable')));
}

export function projectOptions({ root, home = homedir() }: Pick<ProjectFlags, 'root' | 'home'>): {
  root: string;
  home?: string;
} {
  return home === false ? { root } : { root, home };
}

/** Each of these still has an answer, but is more likely a slip. */
export function warnOfMissingFolders({ root, home, workdir, target }: Omit<ProjectFlags, 'redact'>): void {
  const isFolder = (...parts: string[]): boolean =>
    realDisk.statOf(resolve(...parts))?.isDirectory() ?? false;
  if (home && !isFolder(home))
    tell(`Warning: the --home folder ${home} does not exist; correct it, or use --no-home.`);
  if (workdir && isFolder(root) && !isFolder(root, workdir.replaceAll('\\', '/')))
    tell(`Warning: the --workdir folder ${workdir} does not exist below the root; check its spelling.`);
  if (target && isFolder(root, target.replaceAll('\\', '/')))
    tell(`Warning: --target ${target} is a folder; name a file in it, which need not exist.`);
}
