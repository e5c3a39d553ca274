import { build } from 'esbuild';
import { statSync } from 'node:fs';
import * as record from 'render-trace-report/record';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';
import { RECORD_ENTRY } from '../support/recording.ts';

async function graphOf(entry) {
  const options = { bundle: true, write: false, metafile: true, platform: 'node', format: 'esm' };
  return (await build({ ...options, entryPoints: [entry], absWorkingDir: ROOT })).metafile.inputs;
}

test('exports these names and no others: each is a promise', () => {
  expect(Object.keys(record).sort()).toEqual([
    'createTrace',
    'createWorkspaceRecorder',
    'pruneTraces',
    'traceTool',
  ]);
});

test("the built entry is one small file that imports only Node's own modules", async () => {
  const graph = await graphOf(RECORD_ENTRY);
  expect(Object.keys(graph)).toEqual(['dist/record.js']);
  expect(graph['dist/record.js'].imports.filter(({ path }) => !path.startsWith('node:'))).toEqual([]);
  expect(statSync(RECORD_ENTRY).size).toBeLessThan(80_000);
});

test('no package, reader or renderer is bundled into it', async () => {
  const modules = Object.keys(await graphOf('src/record/index.ts'));
  const allowed =
    /^(?:src\/(?:record|redact|model|common)\/|src\/(?:version|report\/markers|input\/(?:json|limits|detached))\.ts$|package\.json$)/;
  expect(modules.filter((path) => !allowed.test(path))).toEqual([]);
});
