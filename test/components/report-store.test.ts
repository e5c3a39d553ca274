import { expect, test, vi } from 'vitest';
import { gzipToBase64 } from '../../src/output/html/gzip.ts';
import { toBlocks } from '../../src/report/embedding.ts';
import { ReportStore } from '../../src/viewer/report-store.ts';
import { reportOfFiles } from '../support/reports.ts';
import { commandsTraceOf } from '../support/traces.ts';

test('reading the evidence of a step unpacks its block, once, and no other', async () => {
  const commands = Array.from({ length: 1200 }, (_, index) => [['build'], `error ${index}`]);
  const report = await reportOfFiles({ 'events.jsonl': commandsTraceOf(commands) });
  const blocks = Array.from(toBlocks(report), (block) => gzipToBase64(JSON.stringify(block)));
  const blockAt = vi.fn((index) => blocks[index]);

  const store = ReportStore.ofBlocks(blockAt);
  const { steps } = store.modelOf(store.report.runs[0]);
  expect(blockAt.mock.calls).toEqual([[0]]);
  expect(steps[700].evidence).toEqual(report.runs[0].steps[700].evidence);
  expect(steps[701].evidence).not.toEqual([]);
  expect(blockAt.mock.calls).toEqual([[0], [2]]);
  expect(store.unpackAll()).toEqual(report);
});
