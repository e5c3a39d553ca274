import type { Command } from 'commander';
import { unique } from '../common/collections.ts';
import { load } from '../load/load.ts';
import type { Report } from '../model/report.ts';
import { listWords } from '../common/units.ts';
import { CONTENT_WARNING } from '../output/wording/report.ts';
import { inertInLog } from '../output/log-text.ts';
import { toJson } from '../output/json.ts';
import { queryRuns, runsAsText, type RunsQuery } from '../output/runs.ts';
import { examples } from './examples.ts';
import { formatOption } from './output-options.ts';
import { withProgress } from './progress.ts';
import { exitCodeFor, inputPaths, withReadFlags, type ReadFlags } from './read-options.ts';
import { tell, warnIfIncomplete, warnOfSkipped } from './terminal.ts';

const ACTORS_SHOWN = 20;

interface RunsFlags extends ReadFlags, RunsQuery {
  format: 'text' | 'json';
}

export function defineRunsCommand(program: Command): void {
  const command = program
    .command('runs')
    .description('list the runs and their steps, newest first')
    .argument('[path...]', 'trace files or folders; - is standard input')
    .option('--actor <actor>', 'keep only the runs that this actor started, by its type, its name or both')
    .option('--io', 'add the shape of what each call was given and answered; values need --include-content')
    .addOption(formatOption('for a terminal or for a program', ['text', 'json']));
  withReadFlags(command)
    .addHelpText(
      'after',
      examples(
        'runs --last',
        'runs traces/ --actor ai:agent --io',
        'runs traces/ --since 2026-03-14 --format json',
      ),
    )
    .action(listRuns);
}

async function listRuns(paths: string[], flags: RunsFlags): Promise<void> {
  const inputs = await inputPaths(paths, flags);
  const { report, recordedActors, skipped } = await withProgress(() => load(inputs, flags));
  const runs = queryRuns(report, flags, recordedActors);
  process.stdout.write(flags.format === 'json' ? toJson({ runs }) : inertInLog(runsAsText(runs)));
  if (report.runs.length === 0) tell('This report holds no run.');
  else if (runs.length === 0) tell(`No run was started by ${flags.actor}. ${describeActors(report)}`, flags);
  if (report.redaction.contentIncluded) tell(`Warning: ${CONTENT_WARNING}`);
  warnOfSkipped(skipped, flags);
  warnIfIncomplete(report);
  process.exitCode = exitCodeFor({ ...report, runs }, flags);
}

function describeActors({ runs }: Report): string {
  const actors = unique(runs.flatMap((run) => run.actor ?? [])).slice(0, ACTORS_SHOWN);
  return actors.length > 0 ? `Actors here: ${listWords(actors)}.` : 'This trace records no actors.';
}
