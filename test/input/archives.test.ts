import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { allOf } from '../../src/input/bytes.ts';
import { filesIn } from '../../src/input/find-files.ts';
import { plainFilesIn } from '../../src/input/packing/index.ts';
import { portablePath } from '../../src/input/paths.ts';
import { load } from '../../src/load/load.ts';
import { fixture, folderWith } from '../support/files.ts';
import { streamedZipOf, tarOf, unfinishedZipOf, zipOf, zstdOf } from '../support/packing.ts';
import { reportOfFiles } from '../support/reports.ts';
import { commandsTrace, STORIES } from '../support/traces.ts';

/** Made by the zstd command, with a checksum. */
const COMPRESSED = Buffer.from(
  'KLUv/QRobQEAVAJ7InNjaGVtYSI6ImN0eCIsIm5vdGUiOiJhZ2FpbiBhbmQgIn0KAQAarFqevfB3xQ==',
  'base64',
);

const trace = commandsTrace([['status']], [['build'], 'it broke']);
const PACKERS = {
  zip: zipOf,
  'streamed zip': streamedZipOf,
  'stored zip': (files) => streamedZipOf(files, { isStored: true }),
  tar: tarOf,
  'tar.gz': (files) => gzipSync(tarOf(files)),
  'tar.zst': (files) => zstdOf(tarOf(files)),
};

async function unpack(bytes) {
  const files = [];
  for await (const plain of plainFilesIn({ path: 'a', absolutePath: join(folderWith({ a: bytes }), 'a') })) {
    const content = await allOf(plain.bytes, Infinity, Error).then(String, (error) => error);
    files.push([plain.file.path, content]);
  }
  return files;
}

test.each(STORIES)('%s in an archive, in any order, reads as it does in a folder', async (story) => {
  const files = filesIn(fixture(story))
    .sort()
    .map((path) => [portablePath(fixture(story), path), readFileSync(path)]);
  const unpacked = await reportOfFiles(
    Object.fromEntries(files.map(([path, bytes]) => [`night/${path}`, bytes])),
  );
  const packed = await reportOfFiles({ night: zipOf(files.reverse()) });
  expect(packed.sources).toEqual(unpacked.sources);
  expect(packed.runs.map(({ outcome, steps }) => [outcome, steps])).toEqual(
    unpacked.runs.map(({ outcome, steps }) => [outcome, steps]),
  );
});

describe.each(Object.entries(PACKERS))('a %s', (_, pack) => {
  test('gives its files, with paths that stay inside it', async () => {
    const long = `${'deep/'.repeat(70)}é.jsonl`;
    const inner = streamedZipOf([['b', 'inside']], { isStored: true });
    const skipped = ['node_modules/x.jsonl', '__MACOSX/._a.jsonl', 'README.md'].map((path) => [path, trace]);
    const files = [['../up', 'one'], ...skipped, [long, 'two'], ['empty', ''], ['inner.zip', inner]];
    expect(await unpack(pack(files))).toEqual([
      ['a/up', 'one'],
      [`a/${long}`, 'two'],
      ['a/empty', ''],
      ['a/inner.zip/b', 'inside'],
    ]);
  });

  test('that is cut anywhere is incomplete', async () => {
    const whole = pack([
      ['a.jsonl', trace],
      ['b.txt', 'nothing'],
    ]);
    const isTar = pack === tarOf;
    const sizes = Array.from({ length: whole.length - (isTar ? 512 : 0) }, (_, size) => size).filter(
      (size) =>
        isTar
          ? size > 0 && size % 64 === 0 && size > 265
          : size >= 4 && (size % 23 === 0 || size > whole.length - 9),
    );
    const { sources } = await reportOfFiles(
      Object.fromEntries(sizes.map((size) => [size, whole.subarray(0, size)])),
    );
    const damaged = sources.filter(({ problems }) => problems.some(({ code }) => code === 'unreadable-file'));
    expect(sizes.filter((size) => !damaged.some(({ path }) => path === String(size)))).toEqual([]);
  });
});

test('a streamed entry may be far longer than one read', async () => {
  const text = Array.from({ length: 60_000 }, (_, index) => `PK\x07\x08${index * 7919}`).join('');
  for (const isStored of [true, false])
    expect(await unpack(streamedZipOf([['long', text]], { isStored }))).toEqual([['a/long', text]]);
});

test('an unfinished zip gives each entry, also under a repeated name, and then its damage', async () => {
  const files = [
    ['s.json', 'first'],
    ['s.json', 'second'],
  ];
  expect(await unpack(unfinishedZipOf(files))).toMatchObject([
    ['a/s.json', 'first'],
    ['a/s.json', 'second'],
    ['a', { reason: expect.stringContaining('zip data is cut short') }],
  ]);
});

test('a changed byte in a zip entry is damage, and costs no other entry', async () => {
  const zip = streamedZipOf(
    [
      ['a.jsonl', trace],
      ['b.txt', 'whole'],
    ],
    { isStored: true },
  );
  zip.write('brake', zip.indexOf('broke'));
  expect(await unpack(zip)).toMatchObject([
    ['a/a.jsonl', { reason: expect.stringContaining('corrupt') }],
    ['a/b.txt', 'whole'],
  ]);
});

test('zstd is read over several frames, and no cut or changed byte passes', async () => {
  const text = `{"schema":"ctx","note":"${'again and '.repeat(40)}"}\n`;
  expect(await unpack(Buffer.concat([COMPRESSED, zstdOf(''), COMPRESSED]))).toEqual([['a', text + text]]);
  for (let at = 7; at < COMPRESSED.length; at++) {
    const changed = Buffer.from(COMPRESSED).fill(COMPRESSED[at] ^ 1, at, at + 1);
    for (const bytes of [changed, COMPRESSED.subarray(0, at)])
      expect(await unpack(bytes)).toMatchObject([['a', { reason: expect.stringContaining('zstd data') }]]);
  }
});

test.each([
  ['xz', Buffer.from('fd377a585a000004', 'hex'), 'night'],
  ['an unknown method', unfinishedZipOf([['a.json', trace]], { method: 14 }), 'night/a.json'],
])('what is packed with %s is named', async (_, night, path) => {
  const { complete, sources } = await reportOfFiles({ night, 'ok.jsonl': trace });
  expect(complete).toBe(false);
  expect(sources.find((source) => source.path === path).problems[0].message).toContain('unpack it first');
});

test('the archive is the file that no output may replace', async () => {
  const path = join(folderWith({ 'a.zip': zipOf([['a.jsonl', trace]]) }), 'a.zip');
  expect((await load([path])).usedFiles).toMatchObject([{ absolutePath: path }]);
});
