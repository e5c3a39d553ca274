import { Option, type Command } from 'commander';
import { extname, resolve } from 'node:path';
import type { InputFile } from '../input/find-files.ts';
import { progress } from '../input/progress.ts';
import { bytesOf } from '../output/bytes.ts';
import { InputError } from '../common/error.ts';
import { formatBytes } from '../common/units.ts';
import { OUTPUT_FORMATS, type OutputFormat } from '../output/render.ts';
import type { RedactOptions } from '../redact/redact.ts';
import { withProgress } from './progress.ts';
import { rejectEmptyPaths } from './read-options.ts';
import { tell } from './terminal.ts';
import { writeOutput } from './write-output.ts';

const STANDARD_OUTPUT = '-';
const FORMAT_BY_EXTENSION: Record<string, OutputFormat> = {
  '.json': 'json',
  '.md': 'markdown',
  '.markdown': 'markdown',
};

export interface OutputFlags {
  out?: string;
  format?: OutputFormat;
  open?: boolean;
}

interface Destination {
  out: string;
  format: OutputFormat;
}

/** The flags of every command that writes one document. */
export function withOutputFlags(command: Command, htmlFile: string): Command {
  return command
    .option(
      '-o, --out <file>',
      `where to write; - is standard output (default: ${htmlFile} for html, else -)`,
    )
    .addOption(
      new Option('--format <format>', 'default: by the extension of --out, else html').choices(
        OUTPUT_FORMATS,
      ),
    )
    .option('--open', 'open the written report');
}

export function destinationOf(flags: OutputFlags, htmlFile: string): Destination {
  rejectEmptyPaths([flags.out]);
  const format = flags.format ?? FORMAT_BY_EXTENSION[extname(flags.out ?? '').toLowerCase()] ?? 'html';
  const out = flags.out ?? (format === 'html' ? htmlFile : STANDARD_OUTPUT);
  if (flags.open && out === STANDARD_OUTPUT) throw new InputError('--open needs a file; name one with -o.');
  return { out, format };
}

/** Writes the document, and beside an HTML file prints its Markdown. Returns its size in bytes. */
export async function deliver(
  render: (format: OutputFormat) => Promise<string[]>,
  { out, format }: Destination,
  inputs: readonly InputFile[],
  privacy: RedactOptions,
): Promise<number> {
  const pieces = await withProgress(() => {
    progress.emit('stage', 'Writing the report');
    return render(format);
  });
  const bytes = bytesOf(pieces);
  if (out === STANDARD_OUTPUT) {
    process.stdout.write(bytes);
  } else {
    writeOutput(out, bytes, inputs);
    if (format === 'html') process.stdout.write(bytesOf(await render('markdown')));
    tell(`Wrote ${out} (${formatBytes(bytes.length)})`, privacy);
  }
  return bytes.length;
}

export function openReport(path: string, flags: RedactOptions): Promise<void> {
  return openForUser(resolve(path), path, flags);
}

/** The work is done either way, so a machine with nothing to open it is only told. */
export async function openForUser(target: string, name: string, flags?: RedactOptions): Promise<void> {
  const opener = await (await import('open')).default(target);
  opener.on('error', () => tell(`Warning: no program was found to open ${name}; open it yourself.`, flags));
}

/** The `--format` of a command that prints its answer. The first choice is the default. */
export function formatOption(description: string, choices: readonly string[]): Option {
  return new Option('--format <format>', description).choices(choices).default(choices[0]);
}
