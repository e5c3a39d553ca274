import type { RecognisedError } from '../../model/call.ts';
import { describeLocation } from './report.ts';

/** "sum adds two prices: expected 5, got 6 (test/sum.test.js:7)" */
export function describeError({ code, test, file, line, message }: RecognisedError): string {
  const what = [test, code, message].filter(Boolean).join(': ');
  if (file === undefined) return what;
  const where = describeLocation({ path: file, line });
  return what ? `${what} (${where})` : where;
}
