import { afterAll, expect, test, vi } from 'vitest';
import { attachmentPrefix } from '../../src/suite/ci/attachments.ts';
import { exportPath } from '../../src/cli/workspace/export-path.ts';
import { fileNear } from '../../src/input/find-files.ts';
import { commonFolder, isInside, pathsBelow, portablePath, shownPath } from '../../src/input/paths.ts';
import { Naming } from '../../src/instructions/snapshot/disk.ts';
import { hideLocationsInGlobs } from '../../src/instructions/snapshot/surroundings.ts';
import { InputError } from '../../src/common/error.ts';

// Unit tests share their modules, so these are loaded apart from the others.
vi.hoisted(() => vi.resetModules());
afterAll(() => vi.resetModules());

vi.mock('node:path', async (original) => (await original()).win32);
vi.mock('node:fs', async (original) => ({
  ...(await original()),
  readdirSync: () => [],
  realpathSync: { native: (path) => path },
}));

const naming = new Naming('C:\\Users\\dev\\app', 'C:\\Users\\dev');

test('what lies inside a folder is told by its parts, its drive and in any case', () => {
  const paths = ['c:\\A\\b', 'C:/a/..b', 'C:\\ab', 'C:\\a\\..\\b', 'D:\\a\\b', '\\\\host\\a\\b'];
  expect(paths.filter((path) => isInside('C:\\a', path))).toEqual(['c:\\A\\b', 'C:/a/..b']);
  expect(commonFolder(['C:\\a\\b\\c', 'C:\\a\\d'])).toBe('C:\\a');
  expect(commonFolder(['C:\\a', 'D:\\a'])).toBe('C:\\');
});

test('the paths in a report and in junit.xml have forward slashes', () => {
  expect(portablePath('C:\\a', 'C:\\a\\b\\c.jsonl')).toBe('b/c.jsonl');
  expect(shownPath('traces\\night\\a.jsonl')).toBe('traces/night/a.jsonl');
  expect(shownPath('D:\\private\\a.jsonl')).toBe('a.jsonl');
  expect(fileNear('x/a.jsonl', 'C:\\x\\a.jsonl', 'C:\\x\\a\\b.jsonl').path).toBe('x/a/b.jsonl');
  expect(attachmentPrefix('out\\reports', {})).toMatch(/^[^\\]*out\/reports\/$/);
});

test('inputs on two drives keep apart, and give away neither place', () => {
  const pathOf = pathsBelow(['D:\\private\\logs', 'C:\\Users\\dev\\a', 'c:\\Users\\dev\\b']);
  expect(['C:\\Users\\dev\\a\\x.jsonl', 'D:\\private\\logs\\x.jsonl'].map(pathOf)).toEqual([
    'drive-1/a/x.jsonl',
    'drive-2/x.jsonl',
  ]);
});

test.each([
  ['C:\\Users\\dev\\app\\api\\CLAUDE.md', 'api/CLAUDE.md'],
  ['C:\\Users\\dev\\.claude\\CLAUDE.md', '~/.claude/CLAUDE.md'],
  ['C:\\Users\\CLAUDE.md', '../../CLAUDE.md'],
  ['D:\\team\\style.md', '../../../../D/team/style.md'],
  ['\\\\host\\team\\style.md', '../../../../UNC/host/team/style.md'],
])('the instruction file %s is %s, and back', (location, path) => {
  expect([naming.pathOf(location), naming.locationOf(path)]).toEqual([path, location]);
});

test('a glob does not tell where the project lies', () => {
  const file = { frontMatter: { paths: ['C:/Users/dev/app/src/**', '!C:\\Users\\dev\\*.md', 'src/**'] } };
  hideLocationsInGlobs(file, { folders: [] }, naming);
  expect(file.frontMatter.paths).toEqual(['/<root>/src/**', '!/<home>\\*.md', 'src/**']);
});

test('an export to a drive that is not there is refused', () => {
  expect(() => exportPath('C:\\app', 'Z:\\replay.json')).toThrow(InputError);
});
