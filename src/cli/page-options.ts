import { Option, type Command } from 'commander';
import { InputError } from '../common/error.ts';
import { AGENT_NAMES } from '../instructions/agent-names.ts';
import { SEEMS_ELSEWHERE } from '../instructions/session/wording.ts';
import type { Report } from '../model/report.ts';
import { warnOfMissingFolders } from './instructions/project.ts';
import { withScreenshotsFlag, type ReadFlags } from './read-options.ts';
import { tell } from './terminal.ts';

const PROJECT_FLAGS = ['home', 'agent', 'workdir', 'target', 'command'] as const;

/** What the page holds beside the runs, whether it is written or served. */
export function withPageFlags(command: Command): Command {
  return withOpeningFlags(
    withScreenshotsFlag(command).option(
      '--instructions <dir>',
      "add this project's instruction pages; no trace is needed",
    ),
  );
}

/** What the instruction pages read, and the context that they open in. */
export function withOpeningFlags(command: Command): Command {
  return command
    .option('--home <dir>', 'for instructions, also read user-level files here, and those above the root')
    .option('--no-home', 'read no user-level file (the default for a written report)')
    .addOption(
      new Option('--agent <agent>', 'the agent that the instruction pages open on').choices(AGENT_NAMES),
    )
    .option('--workdir <dir>', 'where that agent starts, relative to the project')
    .option('--target <path>', 'a file that it then reads, relative to the project')
    .option('--command <name>', 'a command or skill that the user invokes');
}

export function checkPageFlags(flags: ReadFlags): void {
  if (flags.instructions === undefined) {
    const stray = PROJECT_FLAGS.find((name) => flags[name]);
    if (stray) throw new InputError(`--${stray} needs --instructions DIR.`);
  } else {
    warnOfMissingFolders({ ...flags, root: flags.instructions });
  }
}

export function warnOfOtherProjects({ runs }: Report, flags: ReadFlags): void {
  const run = runs.find(({ session }) => session?.seemsElsewhere);
  if (!run || flags.instructions === undefined) return;
  tell(
    `Warning: ${run.title}: ${SEEMS_ELSEWHERE} Check --instructions, or name its folder with --workdir.`,
    flags,
  );
}

export async function checkCommandFlag({ instructions }: Report, flags: ReadFlags): Promise<void> {
  if (!instructions || !flags.command) return;
  const { warnOfUnknownCommand } = await import('./instructions/warnings.ts');
  warnOfUnknownCommand(instructions.snapshot, { ...flags, workdir: instructions.context.workdir });
}
