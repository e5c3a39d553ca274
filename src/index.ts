import type { InstructionDebugger, InstructionsOptions } from './instructions/questions.ts';
import { load, type ReadOptions } from './load/load.ts';
import type { Report } from './model/report.ts';

export { InputError } from './model/error.ts';
export type { Evidence } from './model/evidence.ts';
export type { Outcome, Report, Run, Step } from './model/report.ts';
export { renderReport, type OutputFormat } from './output/render.ts';
export type { InstructionDebugger, InstructionsOptions, ReadOptions };

/** Reads files and folders into a redacted report. Rejects with an `InputError` when the input is at fault. */
export async function readReport(paths: string | readonly string[], options?: ReadOptions): Promise<Report> {
  return (await load([paths].flat(), options)).report;
}

/** Reads a project's instruction files, and gives the queries of the `instructions` command. Secrets are masked. */
export async function readInstructions(options: InstructionsOptions = {}): Promise<InstructionDebugger> {
  return (await import('./instructions/debugger.ts')).openDebugger(options);
}
