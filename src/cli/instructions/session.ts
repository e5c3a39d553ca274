import { Option, type Command } from 'commander';
import { findLastSession, LAST_CHOICES, type LastChoice } from '../../load/last-session.ts';
import { load } from '../../load/load.ts';
import { InputError } from '../../common/error.ts';
import type { Run } from '../../model/report.ts';
import { withProgress } from '../progress.ts';
import { repeatable } from '../read-options.ts';
import { tell, warnIfIncomplete } from '../terminal.ts';
import { projectOptions, type ProjectFlags } from './project.ts';

export interface SessionFlags {
  session?: string[];
  last?: LastChoice;
}

export function withSessionFlags(command: Command): Command {
  return command
    .addOption(
      repeatable(
        new Option(
          '--session <path>',
          'answer for this Claude Code, Codex or Gemini CLI log; repeat it to add subagent logs',
        ),
      ).conflicts(['last', 'agent']),
    )
    .addOption(
      new Option('--last [agent]', "answer for the project's newest session")
        .choices(LAST_CHOICES)
        .conflicts('agent'),
    );
}

/** The run that the flags name, joined to the project's instructions. */
export async function readSession(flags: SessionFlags & ProjectFlags): Promise<Run | undefined> {
  const last = flags.last && (await findLastSession(flags.last, flags.root));
  const paths = last?.paths ?? flags.session;
  if (!paths) return undefined;
  if (last) tell(`Reading ${last.description}.`);

  const { root, home } = projectOptions(flags);
  const { report } = await withProgress(() =>
    load(paths, { instructions: root, home, workdir: flags.workdir, redact: flags.redact }),
  );
  warnIfIncomplete(report);
  const [newest, ...older] = report.runs.filter((run) => run.session);
  if (!newest)
    throw new InputError(
      `Found no Claude Code, Codex or Gemini CLI session in ${paths.join(', ')}; name a session's .jsonl log, or use --last.`,
    );
  if (older.length > 0) tell(`Answering for the newest of ${older.length + 1} sessions.`);
  return newest;
}
