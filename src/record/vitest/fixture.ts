import { resolve } from 'node:path';
import { inject, type TestContext } from 'vitest';
import { startTrace } from '../trace/trace.ts';
import { attemptFolder, KEY, type Attempt, type Meta, type Settings } from './channel.ts';
import type { TestTrace } from './types.ts';

/** Starts the trace of one retry or repeat, which ends after the test's hooks and other fixtures. */
export function traceOfAttempt(
  task: TestContext['task'],
  onTestFinished: TestContext['onTestFinished'],
): TestTrace {
  const { traces, redact, omitMessages } = (inject(KEY as never) ?? {}) as Settings;
  const attempts = ((task.meta as Meta)[KEY] ??= []);
  const attempt: Attempt = { firstError: task.result?.errors?.length ?? 0, attached: [] };
  const { trace, record } = startTrace(
    {
      command: task.fullTestName,
      dir: traces && attemptFolder(traces, task.id, attempts.length),
      omitMessages,
      onError: (error) => (attempt.warning ??= String(error)),
    },
    { redact, keepsErrors: true, onStep: () => (attempt.hasSteps = true) },
  );
  attempts.push(attempt);

  onTestFinished(() => {
    const error = task.result?.errors?.[attempt.firstError];
    // Only the writer knows the prompts and ids that the name and the message may quote.
    attempt.title = record(({ privacy }) => privacy.maskedTitle(task.fullTestName));
    if (error && trace.file)
      attempt.failure = { message: record(({ privacy }) => privacy.message(error.message)) };
    trace.end(error && { ...error });
  });

  function attach(path: string): void {
    if (typeof path === 'string' && path !== '') attempt.attached.push(resolve(path));
    else attempt.warning ??= 'trace.attach needs the path of a file or folder.';
  }

  return { id: trace.id, file: trace.file, set: trace.set, step: trace.step, attach };
}
