import { formatCount, plural } from '../../common/units.ts';
import type { RecognisedError, TestCounts } from '../../model/call.ts';
import { describeLocation } from './report.ts';

/** "sum adds two prices: expected 5, got 6 (test/sum.test.js:7)" */
export function describeError({ code, test, file, line, message }: RecognisedError): string {
  const what = [test, code, message].filter(Boolean).join(': ');
  if (file === undefined) return what;
  const where = describeLocation({ path: file, line });
  return what ? `${what} (${where})` : where;
}

/** "1 of 3 tests failed" */
export function describeTests({ passed, failed }: TestCounts): string {
  if (failed > 0) return `${formatCount(failed)} of ${plural(passed + failed, 'test')} failed`;
  return passed > 0 ? `${plural(passed, 'test')} passed` : 'no test ran';
}
