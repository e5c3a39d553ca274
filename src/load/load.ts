import type { InputFile } from '../input/find-files.ts';
import { unusablePathsIn, type UnusablePath } from '../input/unusable.ts';
import type { DraftReport } from '../model/draft.ts';
import { InputError } from '../model/error.ts';
import type { Report } from '../model/report.ts';
import { Intake, type IntakeOptions } from '../redact/intake.ts';
import { redactReport, type RedactOptions } from '../redact/redact.ts';
import { Collector, type CollectMode } from './collector.ts';
import type { ProjectOptions } from './project.ts';
import type { TestResult } from './results/test-result.ts';
import { selectRuns, type Selection } from './select.ts';

export interface ReadOptions extends IntakeOptions, RedactOptions, Selection, ProjectOptions {
  /** JUnit XML files. A failed test fails the runs of its traces. */
  results?: readonly string[];
}

/** What our own commands may ask for, beyond the public options. */
export interface LoadMode extends CollectMode {
  /** Results that need no parsing. They count as those of `results` do. */
  tests?: readonly TestResult[];
}

export interface Loaded {
  report: Report;
  usedFiles: InputFile[];
  /** One for each run, unmasked: never print them. */
  recordedActors: (string | undefined)[];
  /** Masked. Those that a stored report names are among them. */
  unusablePaths: UnusablePath[];
}

/** The one way from paths to a redacted report. */
export async function load(
  paths: readonly string[],
  options: ReadOptions = {},
  mode: LoadMode = {},
): Promise<Loaded> {
  const intake = new Intake(options);
  const collector = new Collector(intake, mode);
  await collector.readPaths(paths);

  const draft = collector.draft();
  const storedInstructions = collector.storedReports.find((report) => report.instructions)?.instructions;
  if (
    draft.runs.length === 0 &&
    !mode.tolerant &&
    !storedInstructions &&
    (paths.length > 0 || options.instructions === undefined)
  )
    throw new InputError(explainNoRuns(draft, paths));

  const selected = selectRuns(draft, options);
  // Loaded on demand: a trace alone should not pay for a Markdown parser.
  const project =
    options.instructions === undefined
      ? undefined
      : (await import('./project.ts')).loadProject(options.instructions, selected.runs, options);

  // What a stored report already holds or lacks stays so, whatever this call asks for.
  const stored = collector.storedReports.map((report) => report.redaction);
  const hasRawInput = project !== undefined || collector.usedFiles.length > stored.length;
  const report = redactReport(
    {
      ...selected,
      runs: project?.runs ?? selected.runs,
      instructions: project?.instructions ?? storedInstructions,
    },
    intake,
    {
      redact: options.redact,
      includeContent:
        (hasRawInput && options.includeContent) || stored.some((redaction) => redaction.contentIncluded),
      omitMessages: options.omitMessages || stored.some((redaction) => redaction.messagesOmitted),
    },
  );
  return {
    report,
    usedFiles: collector.usedFiles.concat(project?.files ?? []),
    recordedActors: selected.runs.map((run) => run.actor),
    unusablePaths: unusablePathsIn(report.sources),
  };
}

function explainNoRuns({ sources }: DraftReport, paths: readonly string[]): string {
  for (const { path, problems } of sources) {
    const [problem] = problems;
    if (problem)
      return `Nothing usable in ${path}${problem.line ? `:${problem.line}` : ''}: ${problem.message}`;
  }
  const noted = sources.find((source) => source.notes);
  if (noted) return `Nothing usable in ${noted.path}: ${noted.notes?.[0]}`;
  return `Found no run in ${paths.join(', ')}; name a trace file, or a folder that holds one.`;
}
