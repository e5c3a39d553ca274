import fc from 'fast-check';
import { appendFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn } from '../../src/input/find-files.ts';
import { Inputs } from '../../src/serve/follow/inputs.ts';
import { load } from '../../src/load/load.ts';
import { THOROUGH } from '../properties/stories.ts';
import { fixture, folderWith } from '../support/files.ts';
import { FORMAT_FOLDERS } from '../support/traces.ts';

const stories = FORMAT_FOLDERS.flatMap((format) => [
  format,
  ...readdirSync(fixture(format)).map((story) => `${format}/${story}`),
]);

const comparable = (report) =>
  JSON.parse(JSON.stringify(report).replace(/(\[redacted[^\]]*?)#?\d+\]/g, '$1]'));

/** Each write picks one of the unfinished files, and a share of its bytes. */
const writes = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 0, max: 130 }), fc.boolean()), {
  minLength: 40,
  maxLength: 40,
});

test.each(stories)(
  '%s gives the same report however its bytes arrive',
  { timeout: 120_000 },
  async (story) => {
    const options = { includeContent: true };
    const expected = comparable((await load([fixture(story)], options)).report);
    const property = fc.asyncProperty(fc.noBias(writes), async (plan) => {
      // A session is named after its folder.
      const folder = join(folderWith(), basename(story));
      mkdirSync(folder);
      const inputs = new Inputs([folder], options);
      let { report } = await inputs.update({ project: false });
      const left = filesIn(fixture(story))
        .sort()
        .map((path) => ({
          path: join(folder, relative(fixture(story), path)),
          bytes: readFileSync(path),
          at: 0,
        }));
      let paths = new Set();
      for (let turn = 0; left.length > 0; turn++) {
        const [pick, percent, isSeen] = plan[turn % plan.length];
        const file = left[pick % left.length];
        const end = file.at + Math.ceil((file.bytes.length * percent) / 100);
        mkdirSync(dirname(file.path), { recursive: true });
        appendFileSync(file.path, file.bytes.subarray(file.at, (file.at = end)));
        if (end >= file.bytes.length) left.splice(left.indexOf(file), 1);
        paths.add(file.path);
        if (!isSeen && left.length > 0) continue;
        report = (await inputs.update({ paths, project: false }))?.report ?? report;
        paths = new Set();
        expect(report.sources.filter(({ damaged }) => damaged > 0)).toEqual([]);
      }
      expect(comparable(report)).toEqual(expected);
    });
    await fc.assert(property, { seed: 7, numRuns: 3 * THOROUGH, endOnFailure: true });
  },
);
