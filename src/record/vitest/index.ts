import { test as plainTest, type TestAPI, type TestContext } from 'vitest';
import { traceOfAttempt } from './fixture.ts';
import type { TestTrace } from './types.ts';

export type { TestTrace };

/** For a `test` that has fixtures of its own: `myTest.extend<{ trace: TestTrace }>(traceFixture)`. */
export const traceFixture = {
  trace: (
    { task, onTestFinished }: Pick<TestContext, 'task' | 'onTestFinished'>,
    use: (trace: TestTrace) => Promise<void>,
  ): Promise<void> => use(traceOfAttempt(task, onTestFinished)),
};

/** Vitest's `test`, with a `trace` fixture. */
export const test: TestAPI<{ trace: TestTrace }> = plainTest.extend<{ trace: TestTrace }>(traceFixture);
