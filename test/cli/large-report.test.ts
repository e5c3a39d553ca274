import { expect, test } from 'vitest';
import { contextRecords } from '../../scripts/bench/generate/context.ts';
import { seededRandom } from '../../scripts/bench/random.ts';
import { gzipToBase64 } from '../../src/output/html/gzip.ts';
import { toBlocks } from '../../src/report/embedding.ts';
import { embeddedJson, writeHtml } from '../support/command.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { reportOf } from '../support/reports.ts';

test('the second thread changes neither the bytes of the blocks nor their order', async () => {
  const folder = folderWith({ 'events.jsonl': jsonLines([...contextRecords(25_000, seededRandom(1))]) });
  const { html } = writeHtml(folder);
  expect(embeddedJson(html).join('').length).toBeGreaterThan(2_000_000);

  const scripts = Array.from(
    toBlocks(await reportOf(folder)),
    (block) => `<script type="application/octet-stream">${gzipToBase64(JSON.stringify(block))}</script>`,
  );
  expect(html.includes(scripts.join(''))).toBe(true);
});
