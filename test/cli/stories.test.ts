import { Ajv2020 } from 'ajv/dist/2020.js';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import schema from '../../schemas/report.schema.json';
import { version } from '../../package.json';
import { reportInBlocks } from '../../src/load/stored-page.ts';
import { embeddedJson, output } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { readReport, renderReport } from '../support/library.ts';
import { FORMAT_FOLDERS, STORIES } from '../support/traces.ts';

const validate = new Ajv2020().compile(schema);
const rendered = async (path, format) => renderReport(await readReport(path), format);

describe.each(STORIES)('%s', (story) => {
  test('reads as its snapshot', async () => {
    const markdown = (await rendered(fixture(story), 'markdown')).replace(version, 'VERSION');
    await expect(markdown).toMatchFileSnapshot(`__snapshots__/${story}.md`);
  });

  test('has JSON that fits the schema, lies whole in the page, and renders back to the same page', async () => {
    const json = await rendered(fixture(story), 'json');
    const html = await rendered(fixture(story), 'html');
    expect(validate(JSON.parse(json)), JSON.stringify(validate.errors)).toBe(true);

    expect(reportInBlocks(embeddedJson(html).map((block) => JSON.parse(block)))).toEqual(JSON.parse(json));

    expect(await rendered(join(folderWith({ stored: json }), 'stored'), 'html')).toBe(html);
  });
});

test.each(['html', 'json', 'markdown'])('the command writes the %s that the library does', async (format) => {
  const story = fixture(STORIES[0]);
  expect(output([story, '--format', format, '-o', '-'])).toBe(await rendered(story, format));
});

test('time zone, locale, working folder, argument order and file order change no byte', () => {
  const formats = FORMAT_FOLDERS;
  const expected = output([...formats.map((format) => fixture(format)), '-o', '-'], {
    env: { TZ: 'UTC', LC_ALL: 'C' },
  });

  const cwd = folderWith();
  for (const story of STORIES.toReversed()) cpSync(fixture(story), join(cwd, story), { recursive: true });
  const env = { TZ: 'Asia/Kathmandu', LC_ALL: 'tr_TR.UTF-8', LANG: 'tr_TR.UTF-8' };
  expect(output([...formats.toReversed(), '-o', '-'], { cwd, env })).toBe(expected);
});

test('our own outputs in a searched folder leave no mark', () => {
  const cwd = folderWith();
  cpSync(fixture(STORIES[0]), cwd, { recursive: true });
  const expected = output(['.', '-o', '-'], { cwd });
  for (const name of ['report.html', 'report.json', 'report.md']) output(['.', '-o', name], { cwd });
  expect(output(['.', '-o', '-'], { cwd })).toBe(expected);
});
