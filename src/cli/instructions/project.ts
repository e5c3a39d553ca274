import type { Command } from 'commander';
import { homedir } from 'node:os';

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
