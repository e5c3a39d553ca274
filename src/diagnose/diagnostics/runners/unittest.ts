/* Python's unittest, and so Django's runner. */
import { countsOfTotal } from '../counts.ts';
import type { Rule } from '../rule.ts';
import { tracebackIn } from '../runtimes/python.ts';

const VERDICT = /^(?:OK|FAILED|NO TESTS RAN)(?: \((?<counts>.+)\))?$/;

export const UNITTEST: Rule[] = [
  {
    line: /^(?:FAIL|ERROR): (?<test>[\w.]+) \((?<place>[\w.]+)\)/,
    read({ test, place = '' }, { below }) {
      if (!below.first(3).has(/^-{70}$/)) return undefined;
      const failure = below.before(/^Ran \d+ tests? in /);
      if (place.startsWith('unittest.loader.')) {
        const error = failure.takeLast(/^(?<code>\w+Error): (?<message>.+)/);
        return { ...error, ...tracebackIn(failure), test: undefined, check: 'not-started' };
      }
      // Since Python 3.11 the place ends with the test's own name.
      const suite = place.split('.').findLast((part) => part !== test);
      return { ...tracebackIn(failure), test: `${suite}.${test}` };
    },
  },
  {
    line: /^Ran (?<total>\d+) tests? in [\d.]+s$/,
    read({ total }, { below }) {
      const verdict = below.first(4).take(VERDICT);
      if (!verdict) return undefined;
      const count = (name: string): number =>
        Number(new RegExp(`(?:^|, )${name}=(\\d+)`).exec(verdict.counts ?? '')?.[1] ?? 0);
      const failed = count('failures') + count('errors') + count('unexpected successes');
      return { tests: countsOfTotal(Number(total), failed, count('skipped') + count('expected failures')) };
    },
  },
  { line: /^FAILED \((?:failures|errors)=\d+/, check: 'failed' },
];
