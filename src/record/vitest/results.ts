import { existsSync } from 'node:fs';
import type { SerializedError, TestCase, TestModule } from 'vitest/node';
import { increment } from '../../common/collections.ts';
import { portablePath } from '../../input/paths.ts';
import type { TestResult } from '../../load/results/test-result.ts';
import { attemptFolder, KEY, type Attempt, type Meta } from './channel.ts';

export interface ModuleResult extends TestResult {
  /** Absent for a failure outside any test. */
  testCase?: TestCase;
  warning?: string;
}

/** A result for each test that ran, and for each suite that failed outside its tests. */
export function resultsOf(module: TestModule, traces: string): ModuleResult[] {
  const { name: project, vitest } = module.project;
  const file = portablePath(vitest.config.root, module.moduleId);
  const suite = project ? `${project} > ${file}` : file;

  // Skipped tests are counted too, so that a filter renames no report.
  const uses = new Map<string, number>();
  const tests = [...module.children.allTests()].flatMap((test) => {
    const title = attemptsOf(test).findLast((attempt) => attempt.title)?.title ?? test.fullName;
    const use = increment(uses, title);
    if (test.result().state === 'skipped') return [];
    const name = use === 1 ? title : `${title} (${use})`;
    return [{ testCase: test, name, suite, ...verdictOf(test, traces) }];
  });
  const suites = [module, ...module.children.allSuites()].flatMap((each) =>
    failureOutsideTests(each.type === 'module' ? file : each.fullName, each.errors(), suite),
  );
  return [...tests, ...suites];
}

export function failureOutsideTests(
  name: string,
  [error]: readonly SerializedError[],
  suite?: string,
): TestResult[] {
  return error ? [{ name, suite, status: 'failed', message: error.message, traces: [] }] : [];
}

function attemptsOf(test: TestCase): Attempt[] {
  return (test.meta() as Meta)[KEY] ?? [];
}

function verdictOf(test: TestCase, traces: string): Omit<ModuleResult, 'name'> {
  const { state, errors = [] } = test.result();
  const attempts = attemptsOf(test);
  // A repeat can pass after the one that failed the test.
  const deciding = attempts.findLastIndex(
    ({ firstError }) => state !== 'failed' || firstError < errors.length,
  );
  const { firstError = 0, attached = [], hasSteps, failure, warning } = attempts[deciding] ?? {};
  const folder = attemptFolder(traces, test.id, Math.max(deciding, 0));
  // Beside an attachment, a trace with no steps would be a second report that says nothing.
  const isRecorded = (hasSteps || attached.length === 0) && existsSync(folder);
  const paths = [...new Set(isRecorded ? [folder, ...attached] : attached)];

  if (state === 'failed')
    return { status: 'failed', message: (failure ?? errors[firstError])?.message, traces: paths, warning };
  // A failure that `test.fails` expects is nothing to report.
  if (state === 'passed') return { status: 'passed', traces: test.options.fails ? [] : paths, warning };
  return { status: 'skipped', traces: paths };
}
