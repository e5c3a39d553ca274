import { expect, test } from 'vitest';
import { changeOf, diffOf, editsOfPatch } from '../../src/conversation/edits.ts';

const numbered = (word) => Array.from({ length: 3000 }, (_, index) => `${word} ${index}`).join('\n');

test.each([
  [
    { before: 'a\nb\nc\nd\ne', after: 'A\nb\nc\nd\nE' },
    { added: 2, removed: 2 },
  ],
  [
    { before: 'a\r\nb', after: 'a\nb\nc\n' },
    { added: 1, removed: 0 },
  ],
  [
    { before: '', after: numbered('new') },
    { added: 3000, removed: 0 },
  ],
  [{ before: numbered('old'), after: numbered('new') }, {}],
  [{ patch: '@@\n a\n--- b\n+c\n+d' }, { added: 2, removed: 1 }],
  [{ whole: 'a\nb\n' }, { added: 2 }],
  [{ deleted: true }, {}],
  [{}, {}],
])('counts the lines of edit %#', (edit, counts) => {
  expect(changeOf({ path: 'a', ...edit })).toEqual({ path: 'a', ...counts });
});

test('a diff names its files where there are several', () => {
  const edit = { path: 'a', before: 'x\ny', after: 'x\nz' };
  expect(diffOf([edit, edit])).toBe(' x\n-y\n+z\n@@\n x\n-y\n+z');
  expect(diffOf([edit, { path: 'b', deleted: true }])).toBe('--- a\n+++ a\n x\n-y\n+z\n--- b\n+++ /dev/null');
});

test('reads a git diff', () => {
  const diff = [
    ...[
      'diff --git a/q.sql b/q.sql',
      'index 1..2',
      '--- a/q.sql',
      '+++ b/q.sql',
      '@@ -1 +1 @@',
      '--- x',
      '+++ y',
    ],
    ...['diff --git a/old b/a new', 'similarity index 100%', 'rename from old', 'rename to a new'],
    ...[
      'diff --git a/gone b/gone',
      'deleted file mode 100644',
      '--- a/gone',
      '+++ /dev/null',
      '@@ -1 +0,0 @@',
      '-x',
    ],
    ...['diff --git "a/\\303\\251.png" "b/\\303\\251.png"', 'Binary files differ'],
  ];
  expect(editsOfPatch(diff.join('\r\n'))).toEqual([
    { path: 'q.sql', patch: '@@ -1 +1 @@\n--- x\n+++ y' },
    { path: 'old', deleted: true },
    { path: 'a new' },
    { path: 'gone', deleted: true, patch: '@@ -1 +0,0 @@\n-x' },
    { path: 'é.png' },
  ]);
});

test('reads a plain unified diff of two files, with wrong counts', () => {
  const diff =
    '--- a.orig\t2026-01-01\n+++ a\t2026-01-02\n@@ -1,9 +1,9 @@\n-x\n--- /dev/null\n+++ b\n@@\n+y\n';
  expect(editsOfPatch(diff)).toEqual([
    { path: 'a', patch: '@@ -1,9 +1,9 @@\n-x' },
    { path: 'b', patch: '@@\n+y' },
  ]);
});

test("reads Codex's patch", () => {
  const patch =
    '*** Begin Patch\n*** Add File: a\n+x\n*** Update File: b\n*** Move to: c\n@@\n-y\n*** End of File\n*** Delete File: d\n*** End Patch';
  expect(editsOfPatch(patch)).toEqual([
    { path: 'a', patch: '+x' },
    { path: 'b', deleted: true },
    { path: 'c', patch: '@@\n-y' },
    { path: 'd', deleted: true },
  ]);
});
