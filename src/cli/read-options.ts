import { Option, type Command } from 'commander';
import type { ReadOptions } from '../load/load.ts';
import type { Report } from '../model/report.ts';

const FAIL_CONDITIONS = ['failed', 'stopped', 'incomplete'] as const;

export interface ReadFlags extends ReadOptions {
  failOn?: (typeof FAIL_CONDITIONS)[number][];
}

/** The flags of every command that reads traces. */
export function withReadFlags(command: Command): Command {
  return command
    .option('--run <id>', 'keep only the run with this id, or "newest"')
    .option(
      '--since <time>',
      'keep only runs that began at or after this ISO time (UTC unless it has a zone)',
    )
    .option('--include-content', 'keep prompts, answers and tool input and output; secrets are still masked')
    .option('--omit-messages', 'leave out error text too; keep only codes and structure')
    .addOption(repeatable(new Option('--redact <text>', 'also mask this text; repeatable')))
    .addOption(
      repeatable(new Option('--fail-on <case>', 'exit 1 in this case; repeatable').choices(FAIL_CONDITIONS)),
    );
}

export function exitCodeFor(report: Report, { failOn = [] }: ReadFlags): 0 | 1 {
  const holds = failOn.some((condition) =>
    condition === 'incomplete' ? !report.complete : report.runs.some((run) => run.outcome === condition),
  );
  return holds ? 1 : 0;
}

/** Commander's own lists are variadic, and would swallow the paths that follow. */
export function repeatable(option: Option): Option {
  const check = option.parseArg;
  return option.argParser((value, earlier: string[] = []) => [...earlier, check?.(value, value) ?? value]);
}
