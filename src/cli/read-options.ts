import { Option, type Command } from 'commander';
import { findLastSession, LAST_CHOICES, type LastChoice } from '../load/last-session.ts';
import type { ReadOptions } from '../load/options.ts';
import { InputError } from '../common/error.ts';
import type { Report, Run } from '../model/report.ts';
import { CODES } from '../report/codes.ts';
import { hasProblem } from '../report/shown-outcome.ts';
import { tell } from './terminal.ts';

const FAIL_CONDITIONS = ['failed', 'stopped', 'incomplete', 'problem', ...CODES] as const;

export interface ReadFlags extends ReadOptions {
  last?: LastChoice;
  failOn?: (typeof FAIL_CONDITIONS)[number][];
}

/** The flags of every command that reads traces. */
export function withReadFlags(command: Command): Command {
  return withFailFlag(withPrivacyFlags(withSelectionFlags(command)));
}

export function withSelectionFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--last [agent]', "read this project's newest agent session, with its subagents").choices(
        LAST_CHOICES,
      ),
    )
    .addOption(
      repeatable(new Option('--results <file>', 'JUnit XML: a failed test fails its run; repeatable')),
    )
    .option('--run <id>', 'keep only the run with this id, or "newest"')
    .option(
      '--since <time>',
      'keep only runs that began at or after this ISO time (UTC unless it has a zone)',
    );
}

export function withPrivacyFlags(command: Command): Command {
  return command
    .option('--include-content', 'keep prompts, answers and tool input and output; secrets are still masked')
    .option('--omit-messages', 'leave out error text too; keep only codes and structure')
    .addOption(repeatable(new Option('--redact <text>', 'also mask this text; repeatable')));
}

export function withScreenshotsFlag(command: Command): Command {
  return command.option(
    '--screenshots',
    "embed the screenshots that a trace refers to, from the trace's own folder",
  );
}

export function withFailFlag(command: Command): Command {
  return command.addOption(
    repeatable(
      new Option(
        '--fail-on <case>',
        'exit 1 in this case, or on a finding with this code; repeatable',
      ).choices(FAIL_CONDITIONS),
    ),
  );
}

/** The named paths, and those that --last finds. */
export async function inputPaths(
  named: string[],
  { last, instructions, results = [] }: ReadFlags,
): Promise<string[]> {
  rejectEmptyPaths([...named, ...results, instructions]);
  if (named.length + results.length === 0 && !last && instructions === undefined)
    throw new InputError('Name a trace file or folder, or use --last; --help has examples.');
  if (!last) return named;
  const { paths, description } = await findLastSession(last, instructions ?? '.');
  tell(`Reading ${description}.`);
  return [...named, ...paths];
}

export function rejectEmptyPaths(paths: readonly (string | undefined)[]): void {
  if (paths.includes('')) throw new InputError('One of the paths is empty; check that its variable is set.');
}

export function exitCodeFor(report: Report, { failOn = [] }: ReadFlags): 0 | 1 {
  const holds = failOn.some((condition) =>
    condition === 'incomplete' ? !report.complete : report.runs.some((run) => meets(run, condition)),
  );
  return holds ? 1 : 0;
}

function meets(run: Run, condition: string): boolean {
  if (condition === 'problem') return hasProblem(run);
  return run.outcome === condition || (run.observations ?? []).some(({ code }) => code === condition);
}

/** Commander's own lists are variadic, and would swallow the paths that follow. */
export function repeatable(option: Option): Option {
  const check = option.parseArg;
  return option.argParser((value, earlier: string[] = []) => [...earlier, check?.(value, value) ?? value]);
}
