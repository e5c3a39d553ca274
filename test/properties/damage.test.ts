import { describe, expect, test } from 'vitest';
import { compareReports } from '../../src/suite/compare/index.ts';
import { openStoredReport } from '../../src/load/stored-report.ts';
import { diffPieces, renderReport } from '../../src/output/render.ts';
import { runsAsText } from '../../src/output/runs.ts';
import { STORIES } from '../support/traces.ts';
import { fieldsOf, mapFields, openStory, parsed, some, stepCount, stringsOf } from './stories.ts';

const WRONG_VALUES = [null, true, -1.5, 1e300, 'text', [], [null], [[7]], {}, { toString: 7 }];
/** Each with a name of the same length and place in the alphabet, which JavaScript gives no meaning. */
const SPECIAL_NAMES = [
  ['__proto__', '__protp__'],
  ['constructor', 'constructos'],
];

const typeOf = (value) => (Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value);

/** Also holds that the report can be stored and opened again. */
async function textsOf(report, baseline) {
  const json = await renderReport(report, 'json');
  openStoredReport(JSON.parse(json));
  const diff = (await diffPieces(compareReports(baseline, report, { pairLoneRuns: true }), 'markdown')).join(
    '',
  );
  return [json, await renderReport(report, 'markdown'), runsAsText(report.runs), diff].join('\n');
}

describe.each(STORIES)('%s', (name) => {
  test('a cut at any byte is no crash, and one inside a record is never complete', async () => {
    const { texts, readFiles } = openStory(name);
    const cuts = Object.entries(texts).flatMap(([file, text]) =>
      Array.from(Buffer.from(text), (_, length) => ({ file, length })),
    );
    for (const { file, length } of some(cuts, 12)) {
      const kept = Buffer.from(texts[file]).subarray(0, length);
      const last = parsed(texts[file]) ? kept.toString() : kept.toString().split('\n').at(-1);
      const isInRecord = last.startsWith('{') && parsed(last) === undefined;
      // In a folder, a `.json` file that ends before it shows its format is passed over like any that is no trace.
      const named = length < 200 && !file.endsWith('.jsonl') ? [file] : [];
      const report = await readFiles({ [file]: kept }, {}, named);
      if (isInRecord) expect.soft(report?.complete, `${file} cut at ${length}`).not.toBe(true);
    }
  });

  test('a wrong type in any field costs at most that record', async () => {
    const { records, read } = openStory(name);
    const whole = await read();
    const cases = records.flatMap((record) =>
      fieldsOf(record.value ?? {}).flatMap(({ value, field }, place) =>
        WRONG_VALUES.filter((wrong) => field && typeOf(wrong) !== typeOf(value)).map((wrong) => ({
          record,
          field,
          place,
          wrong,
        })),
      ),
    );
    for (const [index, { record, field, place, wrong }] of some(cases, 8).entries()) {
      const about = `${record.file}, record ${records.indexOf(record)}: ${field} = ${JSON.stringify(wrong)}`;
      let at = 0;
      const changed = mapFields(record.value, (value) => (at++ === place ? wrong : value));
      const report = await read((value, each) => (each === record ? changed : value), {
        includeContent: index % 2 === 0,
      });
      if (stepCount(report) < stepCount(whole)) {
        const without = await read((value, each) => (each === record ? undefined : value));
        expect.soft(stepCount(report), about).toBeGreaterThanOrEqual(stepCount(without));
      }
      if (report)
        expect
          .soft(/.{0,60}(?:\[object |NaN)/.exec(await textsOf(report, whole))?.[0], about)
          .toBeUndefined();
    }
  });

  test('__proto__ and constructor are names like any other, as a value or as a key', async () => {
    const story = openStory(name);
    const whole = await story.read();
    const asValue = (old) => (word) => (value) => (value === old ? word : value);
    const asKey = (place) => (word) => (value, field) =>
      field === place && typeOf(value) === 'object' ? { ...value, [word]: { polluted: 'yes' } } : value;
    const objects = story.records
      .flatMap(({ value }) => fieldsOf(value))
      .filter(({ value }) => typeOf(value) === 'object');
    const words = stringsOf(story).filter(({ value }) => !/\s|^\d{4}-/.test(value));
    const cases = [
      ...some([...new Set(words.map(({ value }) => value))], 3).map((old) => [old, asValue(old)]),
      ...some([...new Set(objects.map(({ field }) => field))], 1).map((field) => [field, asKey(field)]),
    ];
    for (const [about, visitorFor] of cases) {
      for (const [special, plain] of SPECIAL_NAMES) {
        const textWith = async (word) => {
          const report = await story.read((value) => mapFields(value, visitorFor(word)));
          return (report ? await textsOf(report, whole) : '')
            .replace(
              new RegExp(plain.replaceAll('_', '').slice(1), 'g'),
              special.replaceAll('_', '').slice(1),
            )
            .replace(/[\da-f]{8,}/g, 'hash')
            .split(/[,\n]/);
        };
        const [actual, expected] = [await textWith(special), await textWith(plain)];
        const at = actual.findIndex((part, index) => part !== expected[index]);
        expect.soft(actual[at], `${special} for ${about}`).toBe(expected[at]);
      }
    }
    expect({}).not.toHaveProperty('polluted');
  });
});
