import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { embeddedJson } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { STORIES } from '../support/traces.ts';
import { outputsOf } from '../support/outputs.ts';
import { mapFields, mapStrings, openStory, stepCount } from '../properties/stories.ts';

const CANARY = 'canary';
const FOUND = /.{0,80}canary/i;

const allowedIn = (story) => readFileSync(`test/properties/allowed/${story.split('/')[0]}.txt`, 'utf8');
/** In a map from names to objects, a text would be a wrong type and no unknown field. */
const takesUnknownField = (value) =>
  value?.constructor === Object && Object.values(value).some((item) => typeof item === 'string');

test('no output holds a canary from the prose of other fields, or from an unknown field', async () => {
  const planted = folderWith();
  for (const name of STORIES) {
    const { folder, read } = openStory(name);
    const allowed = allowedIn(name);
    const addField = (value) => (takesUnknownField(value) ? { ...value, addedLater: CANARY } : value);
    // Before a final line break: after it, the word would be a command, and a program's name is shown.
    const plant = (text, field) =>
      text.includes(' ') && !allowed.includes(`: ${field} (`) ? text.replace(/\n?$/, ` ${CANARY}$&`) : text;
    const steps = stepCount(await read());
    const report = await read((record) => mapFields(mapStrings(record, plant), addField));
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
