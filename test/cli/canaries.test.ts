import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { embeddedJson } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { FORMAT_FOLDERS, STORIES } from '../support/traces.ts';
import { ALLOWED } from '../properties/allow-list.ts';
import { outputsOf } from '../support/outputs.ts';
import { mapFields, openStory, stepCount, stringsOf } from '../properties/stories.ts';

const CANARY = 'canary';
const FOUND = /.{0,80}canary/i;

const allowedIn = (story) => ALLOWED[story.split('/')[0]] ?? [];
/** In a map from names to objects, a text would be a wrong type and no unknown field. */
const takesUnknownField = (value) =>
  value?.constructor === Object && Object.values(value).some((item) => typeof item === 'string');

// Every output is made from the report, so one that has no canary in its JSON can give none.
test.each(FORMAT_FOLDERS)(
  'the fields of %s that reach a report are those on the allow-list',
  async (format) => {
    const shown = new Set();
    for (const name of STORIES.filter((story) => story.startsWith(`${format}/`))) {
      const story = openStory(name);
      for (const field of new Set(stringsOf(story).map((each) => each.field))) {
        if (shown.has(field)) continue;
        const plant = (value, at) => (at === field && typeof value === 'string' ? value + CANARY : value);
        const report = await story.read((record) => mapFields(record, plant));
        if (JSON.stringify(report ?? '').includes(CANARY)) shown.add(field);
      }
    }
    expect([...shown].sort()).toEqual(allowedIn(format).toSorted());
  },
);

test('no output holds a canary from the prose of other fields, or from an unknown field', async () => {
  const planted = folderWith();
  for (const name of STORIES) {
    const { folder, read } = openStory(name);
    const plant = (value, field) => {
      if (takesUnknownField(value)) return { ...value, addedLater: CANARY };
      const isProse = typeof value === 'string' && value.includes(' ') && !value.startsWith('{');
      return isProse && !allowedIn(name).includes(field) ? `${CANARY} ${value} ${CANARY}` : value;
    };
    const steps = stepCount(await read());
    const report = await read((record) => mapFields(record, plant));
    expect.soft(stepCount(report), name).toBeGreaterThan(steps / 2);
    cpSync(folder, join(planted, name), { recursive: true });
  }

  const textOf = (args) => {
    const { status, stdout, stderr, files } = outputsOf(args);
    expect(status, stderr).toBe(0);
    const pages = Object.keys(files).filter((name) => name.endsWith('.html'));
    const blocks = pages.flatMap((name) => embeddedJson(files[name]));
    return [stdout, stderr, ...Object.entries(files).flat(), ...blocks].join('\n');
  };
  for (const args of [
    [planted],
    ['runs', planted, '--io'],
    ['diff', fixture(), planted],
    ['diff', planted, fixture(), '--format', 'json'],
    ['ci', planted, '--out-dir', '.', '--baseline', fixture()],
  ]) {
    const text = textOf(args);
    expect.soft(/canary/i.test(text) && FOUND.exec(text)[0], args[0]).toBe(false);
  }
  expect(textOf([planted, '--include-content', '--format', 'json'])).toContain(CANARY);
});
