import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import {
  experimental_getRunnerTask,
  type Reporter,
  type SerializedError,
  type TestCase,
  type TestModule,
  type TestSpecification,
  type Vitest,
} from 'vitest/node';
import { FILES } from '../../suite/ci/out-folder.ts';
import { tell, warnIfIncomplete } from '../../cli/terminal.ts';
import { isInside } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import type { TestResult } from '../../load/results/test-result.ts';
import { InputError } from '../../common/error.ts';
import { KEY, type Settings } from './channel.ts';
import { prepareFolder, removeTraces } from './folder.ts';
import { failureOutsideTests, resultsOf, type ModuleResult } from './results.ts';

const NAME = 'render-trace-report';
/** The index has them all. */
const REPORTS_SHOWN = 20;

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
  /** By id. In watch mode, the files that are not run again keep their traces and reports. */
  readonly #modules = new Map<string, TestModule>();

  constructor(options: TraceReporterOptions = {}) {
    this.#options = options;
  }

  onInit(vitest: Vitest): void {
    this.#vitest = vitest;
  }

  async onTestRunStart(specifications: readonly TestSpecification[]): Promise<void> {
    this.#folders = undefined;
    for (const { taskId } of specifications) this.#modules.delete(taskId);
    for (const [id, { moduleId }] of this.#modules) if (!existsSync(moduleId)) this.#modules.delete(id);
    const settings: Settings = { redact: this.#options.redact, omitMessages: this.#options.omitMessages };
    await this.#orWarn(() => {
      const outDir = resolve(this.#vitest.config.root, this.#options.outDir ?? 'trace-reports');
      const traces = join(outDir, 'traces');
      prepareFolder(outDir, traces);
      if (!this.#vitest.config.mergeReports) removeTraces(traces, tracesOf(this.#results(traces)));
      this.#folders = { outDir, traces };
      settings.traces = traces;
    });
    this.#vitest.provide(KEY as never, settings as never);
  }

  async onTestModuleEnd(module: TestModule): Promise<void> {
    if (!this.#folders) return;
    const { traces } = this.#folders;
    await this.#orWarn(() => {
      for (const result of resultsOf(module, traces))
        if (result.testCase) annotateWithTraces(result.testCase, result.traces);
    });
  }

  async onTestRunEnd(
    modules: readonly TestModule[],
    unhandledErrors: readonly SerializedError[],
  ): Promise<void> {
    for (const module of modules) this.#modules.set(module.id, module);
    if (!this.#folders) return;
    const { outDir, traces } = this.#folders;
    await this.#orWarn(async () => {
      const tests = this.#results(traces).concat(failureOutsideTests('Unhandled error', unhandledErrors));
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
      for (const { id } of report.runs.filter(({ outcome }) => outcome !== 'ok').slice(0, REPORTS_SHOWN))
        this.#tell(shown(join(outDir, files.get(id)!)));
      if (files.size > 0) this.#tell(`All reports: ${shown(join(outDir, FILES.index))}`);
    });
  }

  #results(traces: string): ModuleResult[] {
    return [...this.#modules.values()].flatMap((module) => resultsOf(module, traces));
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

/**
 * Vitest's JUnit reporter makes a property of each annotation, and `--results` reads this one. Which trace counts is
 * known only with the result, and by then `context.annotate` refuses.
 */
function annotateWithTraces(test: TestCase, paths: readonly string[]): void {
  const { annotations } = experimental_getRunnerTask(test);
  for (const message of paths.map(shown))
    // Merged shards come with theirs.
    if (!annotations.some((each) => each.type === 'trace' && each.message === message))
      annotations.push({ type: 'trace', message });
}

function tracesOf(tests: readonly TestResult[]): Set<string> {
  return new Set(tests.flatMap(({ traces }) => traces));
}

function shown(path: string): string {
  return isInside('.', path) ? relative('.', path) || '.' : path;
}
