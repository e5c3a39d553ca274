import { join, relative, resolve } from 'node:path';
import type { Reporter, SerializedError, TestModule, TestSpecification, Vitest } from 'vitest/node';
import { reportFileNames } from '../../suite/ci/file-names.ts';
import { FILES } from '../../suite/ci/out-folder.ts';
import { tell, warnIfIncomplete } from '../../cli/terminal.ts';
import { isInside } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import { load } from '../../load/load.ts';
import type { TestResult } from '../../load/results/test-result.ts';
import { InputError } from '../../common/error.ts';
import { KEY, type Settings } from './channel.ts';
import { prepareFolder, removeTraces } from './folder.ts';
import { failureOutsideTests, resultsOf, type ModuleResult } from './results.ts';

const NAME = 'render-trace-report';
/** An attached folder can hold any number of runs. The index has them all. */
const REPORTS_SHOWN = 5;

/** Paths start from Vitest's root. The other options are the flags of the `ci` command. */
export interface TraceReporterOptions {
  /** `trace-reports` by default. */
  outDir?: string;
  /** An earlier `report.json`, report or folder of traces to compare with. */
  baseline?: string;
  /** A report for every run, not only those that are not ok. */
  all?: boolean;
  /** Further text to mask. */
  redact?: readonly string[];
  includeContent?: boolean;
  omitMessages?: boolean;
  screenshots?: boolean;
}

/** Writes the folder of the `ci` command after each run. Whatever goes wrong here is only a warning. */
export default class TraceReporter implements Reporter {
  readonly #options: TraceReporterOptions;
  #vitest!: Vitest;
  /** Absent when they cannot be written to. */
  #folders?: { outDir: string; traces: string };
  /** The file names that were shown beside this run's failures. */
  readonly #promised = new Set<string>();

  constructor(options: TraceReporterOptions = {}) {
    this.#options = options;
  }

  onInit(vitest: Vitest): void {
    this.#vitest = vitest;
  }

  async onTestRunStart(specifications: readonly TestSpecification[]): Promise<void> {
    this.#folders = undefined;
    this.#promised.clear();
    const settings: Settings = { redact: this.#options.redact, omitMessages: this.#options.omitMessages };
    await this.#orWarn(() => {
      const outDir = resolve(this.#vitest.config.root, this.#options.outDir ?? 'trace-reports');
      const traces = join(outDir, 'traces');
      prepareFolder(outDir, traces);
      // In watch mode, the files that are not run again keep their traces.
      const rerun = new Set(specifications.map(({ taskId }) => taskId));
      const others = this.#vitest.state.getTestModules().filter(({ id }) => !rerun.has(id));
      if (!this.#vitest.config.mergeReports)
        removeTraces(traces, tracesOf(others.flatMap((module) => resultsOf(module, traces))));
      this.#folders = { outDir, traces };
      settings.traces = traces;
    });
    this.#vitest.provide(KEY as never, settings as never);
  }

  /** Vitest prints its failures before it lets us finish the run, so a report is named before it is written. */
  async onTestModuleEnd(module: TestModule): Promise<void> {
    if (!this.#folders) return;
    const { outDir, traces } = this.#folders;
    await this.#orWarn(async () => {
      for (const result of resultsOf(module, traces)) {
        // Vitest's JUnit reporter makes a property of each annotation, and `--results` reads this one.
        for (const path of result.traces) this.#annotate(result, 'trace', path);
        if (result.status !== 'failed' || result.traces.length === 0) continue;
        for (const name of (await this.#reportNamesOf(result)).slice(0, REPORTS_SHOWN)) {
          this.#promised.add(name);
          this.#annotate(result, 'report', join(outDir, name));
        }
      }
    });
  }

  async onTestRunEnd(_modules: unknown, unhandledErrors: readonly SerializedError[]): Promise<void> {
    if (!this.#folders) return;
    const { outDir, traces } = this.#folders;
    await this.#orWarn(async () => {
      const tests: ModuleResult[] = this.#vitest.state
        .getTestModules()
        .flatMap((module) => resultsOf(module, traces))
        .concat(failureOutsideTests('Unhandled error', unhandledErrors));
      for (const { name, warning } of tests) if (warning) this.#tell(`Warning: in "${name}": ${warning}`);
      const paths = tracesOf(tests);
      removeTraces(traces, paths);

      // Loaded on demand: the page renderer would delay the first test.
      const { writeCiFolder } = await import('../../suite/ci/index.ts');
      const baseline = this.#options.baseline && resolve(this.#vitest.config.root, this.#options.baseline);
      const { report, files } = await writeCiFolder([...paths], {
        ...this.#options,
        outDir,
        baseline: baseline || undefined,
        tests,
      });
      warnIfIncomplete(report, `${NAME}: Warning`);
      const written = new Set(files.values());
      for (const name of this.#promised)
        if (!written.has(name)) this.#tell(`Warning: ${name} got another name; the index links to it.`);
      if (files.size > 0) this.#tell(`All reports: ${shown(join(outDir, FILES.index))}`);
    });
  }

  async #reportNamesOf(test: TestResult): Promise<string[]> {
    const mode = { tolerant: true, reportsInFolders: true, tests: [test] };
    const { runs } = (await load(test.traces, this.#options, mode)).report;
    return [...reportFileNames(runs.filter((run) => run.test?.status === 'failed')).values()];
  }

  /** `context.annotate` refuses once the result is known, so this adds to the list that reporters read. */
  #annotate({ id }: ModuleResult, type: string, path: string): void {
    const task = this.#vitest.state.idMap.get(id!);
    const message = shown(path);
    if (task?.type !== 'test') return;
    // Merged shards come with theirs.
    if (!task.annotations.some((each) => each.type === type && each.message === message))
      task.annotations.push({ type, message });
  }

  async #orWarn(action: () => void | Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      const { path, errno } = error as NodeJS.ErrnoException;
      const reason = path && errno ? `Cannot write ${shown(path)}: ${systemReason(error)}.` : String(error);
      this.#tell(`Warning: reports are missing. ${error instanceof InputError ? error.message : reason}`);
    }
  }

  #tell(line: string): void {
    tell(`${NAME}: ${line}`, this.#options);
  }
}

function tracesOf(tests: readonly TestResult[]): Set<string> {
  return new Set(tests.flatMap(({ traces }) => traces));
}

function shown(path: string): string {
  return isInside('.', path) ? relative('.', path) || '.' : path;
}
