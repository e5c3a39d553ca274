import type { JSX } from 'preact';
import type { Run } from '../model/report.ts';
import { describeTraceOfTest } from '../output/wording/report.ts';
import { Text } from './Text.tsx';

const LOOKS = { passed: 'ok', failed: 'failed', skipped: 'skipped' };

/** What a run's test and its trace each came to, as far as the headline does not say it. */
export function TestCallout({ run }: { run: Run }): JSX.Element | null {
  const { test, trial, diagnosis } = run;
  // A harness's verdict is among the remarks.
  if (!test || trial) return null;
  const isQuoted = test.message !== undefined && !diagnosis?.headline.includes(test.message);
  return (
    <div class={`callout is-${LOOKS[test.status]}`}>
      <p>
        <b>{test.status === 'failed' ? 'Test' : `Test ${test.status}`}:</b>{' '}
        <Text of={[test.suite, test.name].filter(Boolean).join(' > ')} />
      </p>
      {isQuoted && (
        <pre tabIndex={0}>
          <Text of={test.message} />
        </pre>
      )}
      <p>
        <Text of={describeTraceOfTest(run)} />
      </p>
    </div>
  );
}
