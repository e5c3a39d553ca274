import type { Command } from 'commander';
import { setFlagsFromString } from 'node:v8';
import type { CiOptions } from '../suite/ci/index.ts';
import { appendStepSummary } from '../suite/ci/step-summary.ts';
import { isEmpty } from '../report/empty.ts';
import { InputError } from '../common/error.ts';
import { plural } from '../common/units.ts';
import { summaryText } from '../output/ci/summary.ts';
import { examples } from './examples.ts';
import { withProgress } from './progress.ts';
import {
  exitCodeFor,
  inputPaths,
  withReadFlags,
  withScreenshotsFlag,
  type ReadFlags,
} from './read-options.ts';
import { tell, warnOfSkipped } from './terminal.ts';

const EXAMPLES = examples(
  'ci traces/ --out-dir reports --fail-on failed --fail-on problem',
  'ci traces/ --results results.xml --out-dir reports',
  'ci traces/ --out-dir reports --baseline last-night/report.json',
  'ci shard-1/report.json shard-2/report.json --out-dir reports',
);

const HELP = `
Writes a report for each run that is not ok or has a problem, and index.html, summary.md, junit.xml and report.json.
The summary is also printed, and appended to $GITHUB_STEP_SUMMARY when that is set.
${EXAMPLES}

Exit codes:
  0  done, even when runs failed or some path held no trace
  1  a --fail-on case held
  2  wrong call, no usable input at all, or unwritable output`;

type CiFlags = ReadFlags & CiOptions;

export function defineCiCommand(program: Command): void {
  const command = program
    .command('ci')
    .description('write a folder for CI: a report per failing run, an index, a summary and JUnit XML')
    .argument('[path...]', "trace files or folders, or shards' reports; - is standard input")
    .requiredOption('--out-dir <dir>', 'where to write; files that it did not write are left alone')
    .option('--all', 'write a report for every run')
    .option('--baseline <path>', "compare with an earlier night's report.json, folder or traces");
  withScreenshotsFlag(withReadFlags(command)).addHelpText('after', HELP).action(writeFolder);
}

async function writeFolder(named: string[], flags: CiFlags): Promise<void> {
  if (flags.outDir === '') throw new InputError('--out-dir is empty; name a folder.');
  // Left alone, V8 lets garbage grow to three times what is live, and two nights of an eval are live.
  setFlagsFromString('--heap-growing-percent=20');
  // Loaded on demand: the page renderer is most of the start-up time.
  const { writeCiFolder } = await import('../suite/ci/index.ts');
  const inputs = await inputPaths(named, flags);
  const { report, files, summary, gaps, skipped } = await withProgress(() => writeCiFolder(inputs, flags));

  process.stdout.write(summaryText(summary));
  const stepSummary = process.env.GITHUB_STEP_SUMMARY;
  const refusal = stepSummary && appendStepSummary(stepSummary, summary);
  if (refusal) tell(`Warning: nothing was added to $GITHUB_STEP_SUMMARY: ${refusal}.`);
  warnOfSkipped(skipped, flags);
  tell(`Wrote ${plural(files.size, 'report')} and an index to ${flags.outDir}`, flags);

  const when = flags.since === undefined ? '' : ` that began at or after ${flags.since}`;
  if (isEmpty(report))
    throw new InputError(`Found no run${when}. ${gaps[0] ?? 'Name a trace, or a folder that holds one.'}`);
  process.exitCode = exitCodeFor(report, flags);
}
