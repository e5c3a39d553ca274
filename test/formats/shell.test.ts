import { expect, test } from 'vitest';
import { relativeTo } from '../../src/formats/logged-path.ts';
import { programsOf } from '../../src/formats/shell.ts';

test.each([
  ['git push origin private-branch', 'git push'],
  ['cd app && TOKEN=abc npm run build 2>&1 | tail -5', 'npm run build, tail'],
  ['echo private; grep private file', 'echo, grep'],
  ['git commit -m "one; two | three"', 'git commit'],
  ["cat <<'EOF'\nprivate words\nEOF", 'cat'],
  ['# a private note; really\nsudo /usr/bin/python3 -m pytest -k private', 'python3 -m pytest'],
  ['git commit -m "Fix #12" && git push # it\'s done', 'git commit, git push'],
  ['git commit -m "Fix #12"\necho "Dear\nPrivate person,\nhello"', 'git commit, echo'],
  ['names=(private other); ls', 'ls'],
  ['sudo -u private psql', 'psql'],
  ['a; b; c; d', 'a, b, c, …'],
  ['"unclosed private', undefined],
])('%j ran %j', (command, programs) => {
  expect(programsOf(command)).toBe(programs);
});

test.each([
  ['/work/shop', '/work/shop/src/a.ts', 'src/a.ts'],
  ['C:\\work\\shop\\', 'C:\\work\\shop\\src\\a.ts', 'src/a.ts'],
  ['/work/shop', '/work/shopping/a.ts', '/work/shopping/a.ts'],
  ['/work/shop', './a.ts', 'a.ts'],
])('in %s, %s is %s', (cwd, path, relative) => {
  expect(relativeTo(cwd, path)).toBe(relative);
});
