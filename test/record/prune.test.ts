import { readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { createTrace, pruneTraces } from 'render-trace-report/record';
import { expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { PNG } from '../support/recording.ts';

const FOREIGN = {
  '0123456789abcdef.jsonl': '{"traceVersion":1,"traceId":"0123456789abcdef","steps":[]}\n',
  '0123456789abcdef-1.png': PNG,
  'fedcba9876543210-1.png': PNG,
  'notes.jsonl': '{}\n',
};

/** Three traces with a screenshot each, 1, 10 and 30 days old, among files of others. */
function folder() {
  const dir = folderWith(FOREIGN);
  const traces = [1, 10, 30].map((days) => {
    const trace = createTrace({ dir, command: 'job' });
    trace.run(() => trace.step({ intent: 'look', screenshot: PNG }));
    const time = new Date(Date.now() - days * 86_400_000);
    utimesSync(trace.file, time, time);
    return [join(dir, `${trace.id}-1.png`), trace.file];
  });
  symlinkSync(traces[0][1], join(dir, 'aaaaaaaaaaaaaaaa.jsonl'));
  return { dir, traces };
}

test('by age', () => {
  const { dir, traces } = folder();
  expect(pruneTraces({ dir, maxAgeDays: 14 })).toEqual(traces[2]);
});

test('by size, counting screenshots', () => {
  const { dir, traces } = folder();
  const two = traces
    .slice(0, 2)
    .flat()
    .reduce((sum, path) => sum + statSync(path).size, 0);
  expect(pruneTraces({ dir, maxBytes: two })).toEqual(traces[2]);
  expect(pruneTraces({ dir, maxBytes: two - 1 })).toEqual(traces[1]);
});

test("never deletes another program's file", () => {
  const { dir } = folder();
  pruneTraces({ dir, maxBytes: 0, maxAgeDays: 0 });
  expect(readdirSync(dir).sort()).toEqual([...Object.keys(FOREIGN), 'aaaaaaaaaaaaaaaa.jsonl'].sort());
});

test.each([NaN, -1, null, ''])('a limit of %o deletes nothing, and says why', (maxBytes) => {
  const errors = [];
  expect(pruneTraces({ dir: folder().dir, maxBytes, onError: (error) => errors.push(error) })).toEqual([]);
  expect(errors).toMatchObject([{ name: 'RangeError' }]);
});

test('a folder that does not exist yet is no error', () => {
  const errors = [];
  pruneTraces({ dir: join(folderWith(), 'none'), maxBytes: 0, onError: (error) => errors.push(error) });
  expect(errors).toEqual([]);
});
