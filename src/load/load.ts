import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { InputFile } from '../input/find-files.ts';
import { progress } from '../input/progress.ts';
import { unusablePathsIn, type UnusablePath } from '../input/unusable.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import { InputError } from '../common/error.ts';
import type { Report } from '../model/report.ts';
import { isEmpty } from '../report/empty.ts';
import { Intake } from '../redact/intake.ts';
import type { MarkerBook } from '../redact/marker-book.ts';
import { redactReport, type RedactOptions } from '../redact/redact.ts';
import { Collector, type CollectMode } from './collector.ts';
import type { Drafted } from './draft.ts';
import type { ReadOptions } from './options.ts';
import type { Skipped } from './read-file.ts';
import type { TestResult } from './results/test-result.ts';
import { withDistinctTitles } from './results/titles.ts';
import { selectRun, selectSince } from './select.ts';

const BROKEN_RECORD = new Set(['torn-record', 'invalid-record']);

/** What our own commands may ask for, beyond the public options. */
export interface LoadMode extends CollectMode {
  /** Results that need no parsing. They count as those of `results` do. */
  tests?: readonly TestResult[];
  /** Gives a masked value the number that it has in another report. */
  markers?: MarkerBook;
}

export interface Loaded {
  report: Report;
  usedFiles: InputFile[];
  /** One for each run, unmasked: never print them. */
  recordedActors: (string | undefined)[];
  /** Masked. Those that a stored report names are among them. */
  unusablePaths: UnusablePath[];
  skipped: Skipped;
  /** Some input is a report, whose markers are numbered already. */
  hasStored: boolean;
}

/** The one way from paths to a redacted report. */
export async function load(
  paths: readonly string[],
  options: ReadOptions = {},
  mode: LoadMode = {},
): Promise<Loaded> {
  const intake = new Intake(options);
  const results = options.results ?? [];
  const collector = new Collector(intake, { ...mode, exclude: [...(mode.exclude ?? []), ...results] });
  await collector.readPaths(paths);
  await collector.readResults(results);
  const tests = collector.results.flatMap(({ tests }) => tests).concat(mode.tests ?? []);

  progress.emit('stage', 'Building the runs');
  const drafted = collector.draft();
  const all = drafted.draft;
  const hasStored = drafted.redactions.length > 0;
  const tested = await recentAndTested(drafted, tests, options.since);
  if (tested.runs.length === 0 && !mode.tolerant) {
    if (all.runs.length > 0)
      throw new InputError(`No run began at or after ${options.since}; the "runs" command lists them.`);
    // A stored report of a night on which nothing ran is still a report.
    if (!hasStored && isEmpty(tested) && (paths.length > 0 || options.instructions === undefined))
      throw new InputError(explainNoRuns(all, paths));
  }

  const selected = selectRun(tested, options.run);
  // Loaded on demand: a trace alone should not pay for a Markdown parser.
  const project =
    options.instructions === undefined
      ? undefined
      : (await import('./project.ts')).loadProject(options.instructions, selected.runs, options);

  progress.emit('stage', 'Masking secrets');
  const report = redactReport(
    {
      ...selected,
      runs: project?.runs ?? selected.runs,
      instructions: project?.instructions ?? selected.instructions,
    },
    intake,
    redactOptionsFor(drafted, options),
    mode.markers,
  );
  return {
    report,
    usedFiles: collector.usedFiles.concat(project?.files ?? []),
    recordedActors: selected.runs.map((run) => run.actor),
    unusablePaths: unusablePathsIn(report.sources),
    skipped: collector.skipped,
    hasStored,
  };
}

export async function recentAndTested(
  { draft, origins, hasTraces }: Drafted,
  tests: readonly TestResult[],
  since: string | undefined,
): Promise<DraftReport> {
  // Before the tests: a failed one with no trace has no time, and an old trace is not theirs.
  const recent = selectSince(draft, since);
  const tested = withDistinctTitles(
    tests.length > 0 ? (await import('./results/apply.ts')).withTests(recent, tests, origins) : recent,
  );
  // A stored comparison says nothing of runs and verdicts that came after it.
  const isAsCompared = tested.baseline !== undefined && !hasTraces && tests.length === 0;
  return isAsCompared ? tested : withoutComparisons(tested);
}

/** What a stored report already holds or lacks stays so, whatever this call asks for. */
export function redactOptionsFor({ hasTraces, redactions }: Drafted, options: ReadOptions): RedactOptions {
  const hasRawInput = options.instructions !== undefined || hasTraces;
  return {
    redact: options.redact,
    includeContent:
      (hasRawInput && options.includeContent) || redactions.some((stored) => stored.contentIncluded),
    omitMessages: options.omitMessages || redactions.some((stored) => stored.messagesOmitted),
  };
}

function withoutComparisons({ baseline, ...draft }: DraftReport): DraftReport {
  return { ...draft, runs: draft.runs.map((run) => (run.comparison ? withoutComparison(run) : run)) };
}

function withoutComparison({ comparison, ...run }: DraftRun): DraftRun {
  return run;
}

function explainNoRuns({ sources }: DraftReport, paths: readonly string[]): string {
  for (const { path, problems } of sources) {
    const [problem] = problems;
    if (!problem) continue;
    const advice = BROKEN_RECORD.has(problem.code) ? ' Get the file again as its program wrote it.' : '';
    return `Nothing usable in ${path}${problem.line ? `:${problem.line}` : ''}: ${problem.message}${advice}`;
  }
  const noted = sources.find((source) => source.notes);
  if (noted) return `Nothing usable in ${noted.path}: ${noted.notes?.[0]}`;
  const stored = paths.map((path) => join(path, 'report.json')).find(existsSync);
  if (stored)
    return `Found no run in ${paths.join(', ')}; a report in a folder is passed over, so name ${stored} itself.`;
  if (paths.length === 0) return 'Found no run: every test was skipped.';
  return `Found no run in ${paths.join(', ')}; name a trace file, or a folder that holds one.`;
}
