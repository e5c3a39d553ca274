import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { load } from '../load/load.ts';
import { InputError } from '../common/error.ts';
import { reportPieces } from '../output/render.ts';
import { examples } from './examples.ts';
import { deliver, destinationOf, openReport, withOutputFlags, type OutputFlags } from './output-options.ts';
import { checkCommandFlag, checkPageFlags, warnOfOtherProjects, withPageFlags } from './page-options.ts';
import { withProgress } from './progress.ts';
import { exitCodeFor, inputPaths, withReadFlags, type ReadFlags } from './read-options.ts';
import { tell, warnIfIncomplete, warnOfSkipped } from './terminal.ts';

const DEFAULT_FILE = 'trace-report.html';
const GITHUB_ATTACHMENT_BYTES = 25_000_000;

const EXAMPLES = examples(
  '--last --open',
  '.tmp/context-runtime/debug -o report.html',
  'traces/ stdout.json --run newest --open',
  '. --format markdown --fail-on failed',
  '--last --instructions . --open',
);

const HELP = `${EXAMPLES}

Exit codes:
  0  done, even when the traced run failed
  1  a --fail-on case held
  2  wrong call, unreadable input, or unwritable output`;

export type ReportFlags = ReadFlags & OutputFlags;

export function defineReportCommand(program: Command): void {
  program.argument(
    '[path...]',
    'trace files, folders or archives, in any mix of formats; - is standard input',
  );
  withOutputFlags(program, DEFAULT_FILE);
  withPageFlags(withReadFlags(program))
    .addHelpText('after', HELP)
    .action((paths: string[], flags: ReportFlags) => {
      rejectMistypedCommand(paths[0], program);
      return writeReport(paths, flags, DEFAULT_FILE);
    });
}

export async function writeReport(paths: string[], flags: ReportFlags, defaultFile: string): Promise<void> {
  checkPageFlags(flags);
  const destination = destinationOf(flags, defaultFile);

  const inputs = await inputPaths(paths, flags);
  const { report, usedFiles, skipped } = await withProgress(() => load(inputs, flags));
  const size = await deliver((format) => reportPieces(report, format), destination, usedFiles, flags);
  warnOfSkipped(skipped, flags);
  warnIfIncomplete(report);
  warnOfOtherProjects(report, flags);
  await checkCommandFlag(report, flags);
  if (size > GITHUB_ATTACHMENT_BYTES) tell(sizeWarning(flags));
  if (flags.open) await openReport(destination.out, flags);
  process.exitCode = exitCodeFor(report, flags);
}

/** Any first word that is no command arrives here as a path. */
function rejectMistypedCommand(word: string | undefined, program: Command): void {
  if (word === undefined || !/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const names = program.commands.map((command) => command.name()).join(', ');
  throw new InputError(
    `"${word}" is neither a file nor a command. Name a trace, or one of ${names}; --help has examples.`,
  );
}

function sizeWarning({ screenshots, includeContent }: ReportFlags): string {
  const remedies = [
    screenshots && 'drop --screenshots',
    includeContent && 'drop --include-content',
    'select runs with --run or --since',
    'name fewer files',
  ];
  return `Warning: the report is above 25 MB, GitHub's limit for attachments. To shrink it, ${remedies.filter(Boolean).join(', or ')}.`;
}
