import { Command, CommanderError } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { InputError } from '../common/error.ts';
import { guardHeapWith } from '../input/heap.ts';
import type { RedactOptions } from '../redact/redact.ts';
import { VERSION } from '../version.ts';
import { defineCiCommand } from './ci.ts';
import { defineDebugCommand } from './debug.ts';
import { defineDiffCommand } from './diff.ts';
import { defineInstructionsCommand } from './instructions/index.ts';
import { defineRecordCommand } from './record.ts';
import { defineReportCommand } from './report.ts';
import { defineRunsCommand } from './runs.ts';
import { defineServeCommand } from './serve.ts';
import { tell } from './terminal.ts';

export async function main(args: string[]): Promise<void> {
  guardHeapWith(collectGarbage);
  let flags: RedactOptions = {};

  const program = new Command('render-trace-report')
    .description('Turns agent and eval traces into one safe, stable HTML file that explains the run.')
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      outputError: (text) => tell(`${text.trim().replaceAll('\n', ' ')} (--help has examples)`),
    })
    .hook('preSubcommand', rejectEarlyFlags)
    .hook('preAction', (_, command) => void (flags = command.opts()))
    .hook('preAction', (_, command) => rejectFlagsAsValues(command));
  defineReportCommand(program);
  defineRunsCommand(program);
  defineCiCommand(program);
  defineDiffCommand(program);
  defineInstructionsCommand(program);
  defineServeCommand(program);
  defineRecordCommand(program);
  defineDebugCommand(program);

  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may stop early.
    if (error.code !== 'EPIPE') fail(`Cannot write to standard output: ${error.message}.`, flags);
  });

  // With nowhere left to say it, a crash would exit 1 and pass for a --fail-on case.
  process.stderr.on('error', () => {});

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else if (error instanceof InputError) fail(error.message, flags);
    else fail(`render-trace-report itself failed; please report this: ${String(error)}`, flags);
  }
}

/** Node gives its collector only to a context made after this flag is set. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

/** They would go to the report command and be ignored, even one that asks for privacy. */
function rejectEarlyFlags(parent: Command, command: Command): void {
  const early = parent.options.find(
    (option) => parent.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (early) throw new InputError(`Write ${early.long} after "${command.name()}", not before it.`);
}

/** With the variable unset, `--redact $NAME --omit-messages` would take the second flag for the text to mask. */
function rejectFlagsAsValues(command: Command): void {
  const names = new Set<unknown>(
    command.options.flatMap(({ long, short }) => (short ? [long, short] : long)),
  );
  for (const option of command.options) {
    const values: unknown[] = [command.getOptionValue(option.attributeName()) ?? []].flat();
    if (values.some((value) => names.has(value)))
      throw new InputError(`${option.long} is followed by another flag; give it a value.`);
  }
}

function fail(message: string, flags: RedactOptions): void {
  tell(message, flags);
  process.exitCode = 2;
}
