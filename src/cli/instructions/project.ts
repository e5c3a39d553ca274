import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { tell } from '../terminal.ts';

export interface ProjectFlags {
  root: string;
  /** False for --no-home. */
  home?: string | false;
}

/** The flags of every command that reads a project's instruction files. */
export function withProjectFlags(command: Command): Command {
  return command
    .option('--root <dir>', "the project's root", '.')
    .option('--home <dir>', 'where user-level files lie (default: your home folder)')
    .option('--no-home', 'read no user-level file, and none above the root');
}

export function projectOptions({ root, home = homedir() }: ProjectFlags): { root: string; home?: string } {
  return home === false ? { root } : { root, home };
}

/** A folder that is not there still has an answer, but it is more likely a typing slip. */
export function warnOfMissingFolders({ root, home, workdir }: ProjectFlags & { workdir?: string }): void {
  if (home && !existsSync(home)) tell(`Warning: the --home folder ${home} does not exist.`);
  if (workdir && existsSync(root) && !existsSync(resolve(root, workdir.replaceAll('\\', '/')))) {
    tell(`Warning: the --workdir folder ${workdir} does not exist below the root.`);
  }
}
