import { Option, type Command } from 'commander';
import { extname, resolve } from 'node:path';
import { load } from '../load/load.ts';
import { InputError } from '../model/error.ts';
import { AGENT_NAMES } from '../model/snapshot.ts';
import { formatBytes } from '../model/units.ts';
import { OUTPUT_FORMATS, renderReport, type OutputFormat } from '../output/render.ts';
import { warnOfMissingFolders } from './instructions/project.ts';
import { exitCodeFor, inputPaths, withReadFlags, type ReadFlags } from './read-options.ts';
import { tell, warnIfIncomplete } from './terminal.ts';
import { writeOutput } from './write-output.ts';

const STANDARD_OUTPUT = '-';
const GITHUB_ATTACHMENT_BYTES = 25_000_000;
const FORMAT_BY_EXTENSION: Record<string, OutputFormat> = {
  '.json': 'json',
  '.md': 'markdown',
  '.markdown': 'markdown',
};

const PROJECT_FLAGS = ['home', 'agent', 'workdir', 'target', 'command'] as const;

const EXAMPLES = `
Examples:
  render-trace-report --last --open
  render-trace-report .tmp/context-runtime/debug -o report.html
  render-trace-report traces/ stdout.json --run newest --open
  render-trace-report . --format markdown --fail-on failed
  render-trace-report --instructions . -o instructions.html

Exit codes:
  0  done, even when the traced run failed
  1  a --fail-on case held
  2  wrong call, unreadable input, or unwritable output`;

interface ReportFlags extends ReadFlags {
  out?: string;
  format?: OutputFormat;
  open?: boolean;
}

export function defineReportCommand(program: Command): void {
  program
    .argument('[path...]', 'trace files or folders, in any mix of formats; - is standard input')
    .option(
      '-o, --out <file>',
      'where to write; - is standard output (default: trace-report.html for html, else -)',
    )
    .addOption(
      new Option('--format <format>', 'default: by the extension of --out, else html').choices(
        OUTPUT_FORMATS,
      ),
    );
  withReadFlags(program)
    .option('--screenshots', "embed the screenshots that a trace refers to, from the trace's own folder")
    .option('--instructions <dir>', "add this project's instruction pages; no trace is needed")
    .option('--home <dir>', 'with --instructions, also read user-level files here, and those above the root')
    .option('--no-home', 'read no user-level file (the default for a report)')
    .addOption(
      new Option('--agent <agent>', 'the agent that the instruction pages open on').choices(AGENT_NAMES),
    )
    .option('--workdir <dir>', 'where that agent starts, relative to the project')
    .option('--target <path>', 'a file that it then reads, relative to the project')
    .option('--command <name>', 'a command or skill that the user invokes')
    .option('--open', 'open the written report')
    .addHelpText('after', EXAMPLES)
    .action(writeReport);
}

async function writeReport(paths: string[], flags: ReportFlags): Promise<void> {
  if (flags.instructions === undefined) {
    const stray = PROJECT_FLAGS.find((name) => flags[name]);
    if (stray) throw new InputError(`--${stray} needs --instructions DIR.`);
  } else {
    warnOfMissingFolders({ ...flags, root: flags.instructions });
  }
  const format = flags.format ?? FORMAT_BY_EXTENSION[extname(flags.out ?? '').toLowerCase()] ?? 'html';
  const out = flags.out ?? (format === 'html' ? 'trace-report.html' : STANDARD_OUTPUT);
  if (flags.open && out === STANDARD_OUTPUT) throw new InputError('--open needs a file; name one with -o.');

  const { report, usedFiles } = await load(inputPaths(paths, flags), flags);
  const text = await renderReport(report, format);
  const size = Buffer.byteLength(text);
  if (out === STANDARD_OUTPUT) {
    process.stdout.write(text);
  } else {
    writeOutput(out, text, usedFiles);
    if (format === 'html') process.stdout.write(await renderReport(report, 'markdown'));
    tell(`Wrote ${out} (${formatBytes(size)})`, flags);
  }
  warnIfIncomplete(report);
  if (size > GITHUB_ATTACHMENT_BYTES) tell(sizeWarning(flags));
  if (flags.open) await openReport(out, flags);
  process.exitCode = exitCodeFor(report, flags);
}

/** The report is written either way, so a machine with nothing to open it is only told. */
async function openReport(path: string, flags: ReportFlags): Promise<void> {
  const opener = await (await import('open')).default(resolve(path));
  opener.on('error', () => tell(`Warning: no program was found to open ${path}; open it yourself.`, flags));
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
