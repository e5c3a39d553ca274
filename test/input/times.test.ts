import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { fixture } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

const TIME = /"\d{4}-\d\d-\d\dT[^"]*"|(?<="timestampMs": ?)\d+/g;
const timeNotes = ({ sources }) =>
  sources.flatMap(({ notes = [] }) => notes).filter((note) => /year first.* on line \d+/.test(note));

test.each([
  'agbrowse/send-then-watch',
  'claude-code/api-overloaded',
  'codex/subagent-finds-cause',
  'context/docs-build-fails',
  'governed/query-fails',
])('an ambiguous time in %s gets a note', async (story) => {
  const folder = fixture(story);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(folder, path), readFileSync(path, 'utf8').replace(TIME, '"01/02/2026"')]);
  expect(timeNotes(await reportOf(folder))).toEqual([]);
  expect(timeNotes(await reportOfFiles(Object.fromEntries(files)))).not.toEqual([]);
});
