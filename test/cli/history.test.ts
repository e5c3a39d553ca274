import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { ci, junit } from '../support/nights.ts';

const NIGHTS = {
  steady: 'PPPPPPPP',
  breaks: 'PPPPPPPF',
  broken: 'PPPPFFFF',
  mended: 'FFFFFFFP',
  blinks: 'PPFPPFPF',
  stumbled: 'PPPFPPPP',
};

test(
  'eight nights into one folder tell the trends apart, and a rerun or a merge adds no night',
  { timeout: 120_000 },
  () => {
    const cwd = folderWith();
    const night = (index, names = Object.keys(NIGHTS), ...args) => {
      const tests = Object.fromEntries(names.map((name) => [name, NIGHTS[name][index] === 'P']));
      writeFileSync(join(cwd, 'results.xml'), junit({ shop: tests }, index + 1));
      return ci(cwd, ['--results', 'results.xml', '--baseline', 'out/report.json', ...args]);
    };
    for (let index = 0; index < 7; index++) night(index);
    night(7, ['steady', 'breaks', 'broken'], '--out-dir', 'one');
    night(7, ['mended', 'blinks', 'stumbled'], '--out-dir', 'two');
    const merged = JSON.parse(
      ci(cwd, ['one/report.json', 'two/report.json', '--out-dir', 'both']).read('report.json'),
    );

    const last = night(7);
    const { history, suite } = JSON.parse(last.read('report.json'));
    expect(history.nights).toHaveLength(7);
    expect(suite.tasks.filter(({ flaky }) => flaky)).toEqual([{ name: 'blinks', flaky: true }]);
    expect(last.stdout).toContain('1 new failure, 1 still failing, 1 flaky, 1 fixed.');
    expect(last.stdout).toContain('**New failures:** `breaks`');
    expect(last.stdout).toMatch(/\*\*Flaky:\*\* .*blinks/);
    expect(last.read('index.html')).toContain('Still failing since 2026-03-05');
    expect(merged).toMatchObject({ history, suite });
    expect(JSON.parse(night(7).read('report.json'))).toMatchObject({ history, suite });
  },
);
