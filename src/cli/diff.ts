import { Option, type Command } from 'commander';
import { compareReports } from '../suite/compare/index.ts';
import { load } from '../load/load.ts';
import { MarkerBook } from '../redact/marker-book.ts';
import { withoutContent } from '../redact/without-content.ts';
import { isEmpty } from '../report/empty.ts';
import { InputError } from '../common/error.ts';
import { diffPieces } from '../output/render.ts';
import { examples } from './examples.ts';
import { deliver, destinationOf, openReport, withOutputFlags, type OutputFlags } from './output-options.ts';
import { withProgress } from './progress.ts';
import {
  exitCodeFor,
  rejectEmptyPaths,
  repeatable,
  withFailFlag,
  withPrivacyFlags,
  type ReadFlags,
} from './read-options.ts';
import { warnIfIncomplete, warnOfSkipped } from './terminal.ts';

const DEFAULT_FILE = 'trace-diff.html';

const EXAMPLES = examples(
  'diff monday/ tuesday/ --open',
  'diff baseline/report.json traces/ --format markdown',
  'diff monday/ tuesday/ --good-results monday.xml --results tuesday.xml',
  'diff mine.jsonl their-report.html -o diff.json',
);

const HELP = `${EXAMPLES}

Exit codes:
  0  done, even when the runs differ
  1  a --fail-on case held for <bad>
  2  wrong call, unreadable input, or unwritable output`;

type DiffFlags = ReadFlags & OutputFlags & { goodResults?: string[] };

export function defineDiffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description('compare runs with those of a baseline, and show where they first diverge')
    .argument('<good>', 'the baseline: a trace file, a folder, or a report as JSON or HTML')
    .argument('<bad>', 'the runs in question, in any of the same forms')
    .addOption(
      repeatable(
        new Option('--results <file>', 'JUnit XML of <bad>: a failed test fails its run; repeatable'),
      ),
    )
    .addOption(repeatable(new Option('--good-results <file>', 'the same for <good>')));
  withFailFlag(withPrivacyFlags(withOutputFlags(command, DEFAULT_FILE)))
    .addHelpText('after', HELP)
    .action(writeDiff);
}

async function writeDiff(goodPath: string, badPath: string, flags: DiffFlags): Promise<void> {
  const destination = destinationOf(flags, DEFAULT_FILE);
  rejectEmptyPaths([goodPath, badPath, ...(flags.results ?? []), ...(flags.goodResults ?? [])]);
  if (goodPath === '-' && badPath === '-')
    throw new InputError('Only one side can be standard input; name a file for the other.');

  // The bad side first, so that its markers are numbered as in its own report.
  const markers = new MarkerBook();
  const bad = await withProgress(() => load([badPath], flags, { markers }));
  const good = await withProgress(() =>
    load([goodPath], { ...flags, results: flags.goodResults }, { markers }),
  );
  for (const [path, { report }] of [
    [goodPath, good],
    [badPath, bad],
  ] as const)
    if (isEmpty(report))
      throw new InputError(`Found no run to compare in ${path}; name a trace, or a report that holds one.`);

  const shown = flags.includeContent ? bad.report : withoutContent(bad.report);
  const report = compareReports(good.report, shown, { pairLoneRuns: true, sharesMarkers: !good.hasStored });
  const inputs = [...good.usedFiles, ...bad.usedFiles];
  await deliver((format) => diffPieces(report, format), destination, inputs, flags);
  for (const { skipped } of [good, bad]) warnOfSkipped(skipped, flags);
  warnIfIncomplete(good.report, 'Incomplete baseline');
  warnIfIncomplete(report);
  if (flags.open) await openReport(destination.out, flags);
  process.exitCode = exitCodeFor(report, flags);
}
