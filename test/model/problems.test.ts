import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROBLEM_CODES } from '../../src/report/problems.ts';
import { ROOT } from '../support/files.ts';

test('the manual lists every problem code and no other', () => {
  const manual = readFileSync(join(ROOT, 'docs/traces.md'), 'utf8');
  const section = manual.split('### Problem codes')[1].split('\n#')[0];
  expect(section.match(/(?<=`)[a-z]+(?:-[a-z]+)+(?=`)/g)).toEqual(PROBLEM_CODES);
});
