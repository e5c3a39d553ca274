import type { InstructionDebugger, InstructionsOptions } from './instructions/questions.ts';
import { load } from './load/load.ts';
import type { ReadOptions } from './load/options.ts';
import { InputError } from './common/error.ts';
import type { Report } from './model/report.ts';

export { InputError };
export type { Evidence } from './model/evidence.ts';
export type { Outcome, Report, Run, Step } from './model/report.ts';
export { renderReport, type OutputFormat } from './output/render.ts';
export type { InstructionDebugger, InstructionsOptions, ReadOptions };

/** Reads files and folders into a redacted report. Rejects with an `InputError` when the input is at fault. */
export async function readReport(
  paths: string | readonly string[],
  options: ReadOptions = {},
): Promise<Report> {
  const named = [paths ?? []].flat();
  if (named.length === 0 && options.instructions === undefined)
    throw new InputError('Name a trace file or folder, or a project as the "instructions" option.');
  requireLists({ redact: options.redact, results: options.results });
  return (await load(named, options)).report;
}

/** Reads a project's instruction files, and gives the queries of the `instructions` command. Secrets are masked. */
export async function readInstructions(options: InstructionsOptions = {}): Promise<InstructionDebugger> {
  requireLists({ redact: options.redact });
  // The answers would be predictions, and be taken for what the run got.
  if (options.run && !options.run.session)
    throw new InputError(
      'The "run" must be a Claude Code, Codex or Gemini CLI run, read with the "instructions" option.',
    );
  return (await import('./instructions/debugger.ts')).openDebugger(options);
}

/** A caller without types may pass one text, which would be taken letter by letter. */
function requireLists(options: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(options))
    if (value !== undefined && !Array.isArray(value))
      throw new InputError(`The "${name}" option must be an array of texts.`);
}
