import type { JSX } from 'preact';
import type { Run } from '../model/report.ts';
import { describeTraceOfTest } from '../output/wording/report.ts';
import { Text } from './Text.tsx';

const LOOKS = { passed: 'ok', failed: 'failed', skipped: 'skipped' };

/** What a run's test and its trace each came to, as far as the headline does not say it. */
export function TestCallout({ run: { test, diagnosis } }: { run: Run }): JSX.Element | null {
  if (!test) return null;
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
        <Text of={describeTraceOfTest(test)} />
      </p>
    </div>
  );
}
