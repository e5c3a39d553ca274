/* Every fixture as records that a test can change and read again. */
import fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn } from '../../src/input/find-files.ts';
import { portablePath } from '../../src/input/paths.ts';
import { InputError } from '../../src/common/error.ts';
import { fixture, folderWith } from '../support/files.ts';
import { reportOf } from '../support/reports.ts';

/** `THOROUGH=50 npx vitest run test/properties test/limits --testTimeout 0` tries fifty times as many cases. */
export const THOROUGH = Number(process.env.THOROUGH ?? 1);

/** A seeded choice of `count` cases; all of them, if there are no more. */
export function some(cases, count, seed = 9) {
  const length = Math.min(cases.length, count * THOROUGH);
  const choice = fc.shuffledSubarray(cases, { minLength: length, maxLength: length });
  return fc.sample(choice, { seed, numRuns: 1 })[0];
}

export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A copy of a story in a folder of its own. A record is a line, or the whole of a file that is one document. */
export function openStory(story) {
  const texts = Object.fromEntries(
    filesIn(fixture(story))
      .sort()
      .map((path) => [portablePath(fixture(story), path), readFileSync(path, 'utf8')]),
  );
  const records = Object.entries(texts).flatMap(([file, text]) =>
    (parsed(text) ? [text.trimEnd()] : text.trimEnd().split('\n')).map((text) => ({
      file,
      text,
      value: parsed(text),
    })),
  );
  const folder = folderWith(texts);
  const onDisk = { ...texts };

  /** The report with some files replaced, or undefined if the input is refused. Any other error is a crash. */
  async function readFiles(files, options = {}, named = []) {
    for (const [file, text] of Object.entries({ ...texts, ...files }))
      if (onDisk[file] !== text) writeFileSync(join(folder, file), (onDisk[file] = text));
    try {
      return await reportOf([folder, ...named.map((file) => join(folder, file))], options);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /** `change` gives each record's new value, or undefined to leave the record out. */
  function read(change = (value) => value, options = {}) {
    const files = Object.fromEntries(Object.keys(texts).map((file) => [file, '']));
    for (const record of records) {
      const { file, text, value } = record;
      const written = value ? JSON.stringify(change(value, record), null, text.includes('\n') ? 2 : 0) : text;
      if (written !== undefined) files[file] += `${written}\n`;
    }
    return readFiles(files, options);
  }

  return { folder, texts, records, read, readFiles };
}

/** A copy in which `visit(value, field)` has replaced each value, innermost first. A field reads as `data.error.code`. */
export function mapFields(value, visit, field = '') {
  if (typeof value !== 'object' || value === null) return visit(value, field);
  if (Array.isArray(value))
    return visit(
      value.map((item) => mapFields(item, visit, field)),
      field,
    );
  // OTLP names an attribute in a value, not in a key.
  const nameOf = (key) => (key === 'value' && typeof value.key === 'string' ? value.key : key);
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    mapFields(item, visit, field ? `${field}.${nameOf(key)}` : key),
  ]);
  return visit(Object.fromEntries(entries), field);
}

/** Like `mapFields` for strings alone, and also inside those that hold JSON: `payload.arguments{}.cmd`. */
export function mapStrings(record, visit, field = '') {
  return mapFields(
    record,
    (value, at) => {
      if (typeof value !== 'string') return value;
      const inner = /^\s*[{[]/.test(value) && parsed(value);
      return inner ? JSON.stringify(mapStrings(inner, visit, `${at}{}`)) : visit(value, at);
    },
    field,
  );
}

/** Each value of a record with its field, in the order that `mapFields` visits them. */
export function fieldsOf(record) {
  const found = [];
  mapFields(record, (value, field) => (found.push({ value, field }), value));
  return found;
}

export const stringsOf = ({ records }) =>
  records.flatMap(({ value }) => fieldsOf(value)).filter(({ value }) => typeof value === 'string');

export const stepCount = (report) => report?.runs.reduce((sum, run) => sum + run.steps.length, 0) ?? 0;
