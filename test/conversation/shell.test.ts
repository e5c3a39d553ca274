import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCommand } from '../../src/conversation/shell/index.ts';

describe('programs', () => {
  test.each([
    ['git push origin private-branch', 'git push'],
    ['cd app && TOKEN=abc npm run build 2>&1 | tail -5', 'npm run build, tail'],
    ['echo private; grep private file', 'echo, grep'],
    ['git commit -m "one; two | three"', 'git commit'],
    ["cat > a <<'EOF'\nprivate words\nEOF\nnpm test", 'cat, npm test'],
    ['cat <<EOF\n$(private) `words`\nEOF', 'cat'],
    ['cat <<EOF\nprivate\nnever closed', 'cat'],
    ["git commit -m \"$(cat <<'EOF'\nIt's private\nEOF\n)\" && git push", 'git commit, git push'],
    ['git commit -m "Mend `private`"', 'git commit'],
    ['# a private note; really\nsudo /usr/bin/python3 -m pytest -k private', 'python3 -m pytest'],
    ['names=(private other); ls', 'ls'],
    ['sudo -u private psql', 'psql'],
    ['sudo --unheard-of private psql', 'sudo'],
    ['npm run -s test:unit2; npm run test:unit3', 'npm run test:unit2, npm run test:unit3'],
    ['docker run private', 'docker run'],
    ['git -C private --no-pager log', 'git log'],
    [`/bin/bash -lc 'env A=1 timeout -k 5 60 uv run --with private pytest'`, 'pytest'],
    ['bash deploy.sh -c private', 'bash'],
    ['npx -y vitest@4 run private', 'vitest'],
    ['ls | xargs -I {} wc {}', 'ls, wc'],
    ['out=$(cargo test 2>&1); "$HOME/bin/notify" "$out"', 'cargo test, notify'],
    ['for private in a b; do if make; then $private; fi; done', 'make'],
    ['case $x in private) ls;; esac', 'ls'],
    ['cd app\r\nnpm test\r\n', 'npm test'],
    ['edit 3:4\nprivate = 1\nend_of_edit\npytest', 'edit, pytest'],
    ['a; b; c; d', 'a, b, c, …'],
    ['"unclosed private', undefined],
    ["echo 'It's\nprivate\nwords'", undefined],
    ["@'\nIt's\nprivate\nwords' too\n'@ | Set-Content a.txt", 'Set-Content'],
    ['$text = @"\r\nprivate "\r\nwords\r\n"@\r\nnpm test', 'npm test'],
    ["$text=@'\nIt's\nprivate\nwords' too\n'@", undefined],
    ["@'\nprivate\nnever closed", undefined],
    ['Write-Host "a`"\nprivate\n`""; if ($?) { npm.cmd test }', 'Write-Host, npm test'],
    ['$env:CI = "private"; $a = @{\nprivate = 1\n}; & "C:\\bin\\node.exe" a', 'node'],
    ['switch (Get-Date) { private { 1 } }; <#\nprivate\n#> dir', 'dir'],
    ['pwsh -NoProfile -Command "Get-Date; npm test"', 'Get-Date, npm test'],
    ["cat > a.ps1 <<'EOF'\n$a = @'\nprivate\n'@\nGet-Date\nEOF", 'cat'],
  ])('%j ran %j', (command, programs) => {
    expect(readCommand(command).programs).toBe(programs);
  });
});

test.each([
  ['cat a.ts "b c.ts" 2>/dev/null', 'read', ['a.ts', 'b c.ts']],
  ["cd src && sed -n '1,40p' a.ts | grep x; head -n 5 ../b.ts", 'read', ['src/a.ts', 'b.ts']],
  ['(cd src; nl -ba a.ts); tail -3 b.ts', 'read', ['src/a.ts', 'b.ts']],
  ['cd "$DIR"; cat a.ts /etc/hosts', 'read', ['/etc/hosts']],
  ['cat *.ts $FILE', 'run', []],
  ['cat a.ts && npm test', 'run', ['a.ts']],
  ['Get-Content -Path src\\a.ts -TotalCount 5 | Select-Object -First 2', 'read', ['src/a.ts']],
  ['rg -n x src | head -20; ls', 'search', []],
  ['find . -name "*.ts" | xargs grep x', 'search', []],
  ['find . -name "*.tmp" -delete', 'run', []],
  ['find . -exec grep -l x {} +', 'search', []],
  ['echo hello', 'run', []],
])('%j does %s, and reads %j', (command, does, reads) => {
  expect(readCommand(command)).toMatchObject({ does, reads });
});

const DIFF = '--- a/x.ts\n+++ b/x.ts\n@@ -1 +1 @@\n-a\n+b';

test.each([
  ["sed -i 's/a/b/' a.ts b.ts", [{ path: 'a.ts' }, { path: 'b.ts' }]],
  ["sed -i '' -e 's/a/b/' -e 's/c/d/' a.ts", [{ path: 'a.ts' }]],
  ["sed -E -i.bak 's/a/b/' a.ts", [{ path: 'a.ts' }]],
  ["perl -0pi -e 's/a/b/' a.ts", [{ path: 'a.ts' }]],
  ["mkdir -p d && cd d && cat > a <<'E'\none\nE", [{ path: 'd/a', whole: 'one\n' }]],
  ['echo one two >> a', [{ path: 'a', before: '', after: 'one two\n' }]],
  ['printf "%s" "$x" > a', [{ path: 'a' }]],
  ['echo one | sudo tee /etc/a > /dev/null', [{ path: '/etc/a', whole: 'one\n' }]],
  [`git apply <<'E'\n${DIFF}\nE`, [{ path: 'x.ts', patch: '@@ -1 +1 @@\n-a\n+b' }]],
  [`cat <<'E' | patch -R -p1\n${DIFF}\nE`, [{ path: 'x.ts' }]],
  [
    "cd d && apply_patch <<'E'\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nE",
    [{ path: 'd/a', deleted: true }],
  ],
  ['rm -rf build/ "$x" *.log', [{ path: 'build', deleted: true }]],
  ['mv a.ts lib/', [{ path: 'a.ts', deleted: true }, { path: 'lib/a.ts' }]],
  ['cp a.ts b.ts', [{ path: 'b.ts' }]],
  ['git checkout HEAD -- a.ts; git -C d restore -s main b.ts', [{ path: 'a.ts' }, { path: 'd/b.ts' }]],
  ["@'\none\n'@ | Set-Content d\\a.txt", [{ path: 'd/a.txt', whole: 'one\n' }]],
  ["Set-Content -Value 'private' -Path a.txt", [{ path: 'a.txt' }]],
])('%j edits', (command, edits) => {
  const reading = readCommand(command);
  expect(reading.edits).toEqual(edits);
  expect(reading.does).toBe('edit');
});

test.each([
  'npm test > log.txt',
  'npm test | tee log.txt',
  'npm test | cat > log.txt',
  'echo one > /dev/null',
  'echo one >&2',
  'echo one > "$FILE"',
  "sed 's/a/b/' a.ts",
  "ls | xargs -I F sed -i 's/a/b/' F",
  'git checkout main',
  'git restore --staged a.ts',
  `git apply --check <<'E'\n${DIFF}\nE`,
  'tidy() { rm a.ts; }',
])('%j edits nothing', (command) => {
  expect(readCommand(command)).toMatchObject({ does: 'run', edits: [] });
});

test.each([
  ['npm test', false],
  ['cd app && npm test && echo done', false],
  ['set -euo pipefail\nnpm test | tail\necho done', false],
  ['npm test | tail', true],
  ['npm test && echo done || true', true],
  ['npm test; echo $?', true],
  ['npm test &', true],
  ['! npm test', true],
  ['if npm test; then echo done; fi', true],
  ['sh -c "npm test" | tail', true],
  ['echo "$(npm test)"', true],
])('in %j, whether the exit status of the tests can be hidden is %s', (command, canHideExit) => {
  const tests = readCommand(command).commands.find(({ program }) => program === 'npm');
  expect(tests).toMatchObject({ args: ['test'], canHideExit });
});

test.each(['(', '$(', '{ ', 'if a; then ', '"$(', '@{'])(
  'finds nothing in %j nested without end',
  (opening) => {
    for (const dialect of [undefined, 'powershell'] as const)
      expect(readCommand(`${opening.repeat(1001)}private`, dialect).programs ?? '').not.toContain('private');
  },
);

test('no word of quoted text is ever a program or a path', () => {
  const pieces = [
    'private',
    ' ',
    '\n',
    "'",
    '"',
    '`',
    '$(',
    ')',
    ';',
    '|',
    '\\',
    '#',
    '{',
    '}',
    'rm ',
    'cat ',
    '>',
    'Get-Item ',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((all) => all.join(''));
  const carriers = [
    (body) => `cat > a <<'EOF'\n${body}\nEOF\nls`,
    (body) => `python - <<EOF\n${body}\nEOF`,
    (body) => `git commit -m "$(cat <<'EOF'\n${body}\nEOF\n)"`,
    (body) => `echo '${body.replaceAll("'", `'\\''`)}'`,
    (body) => `@'\n${body}\n'@ | Set-Content a`,
    (body) => `Set-Content a -Value @"\n${body}\n"@`,
    (body) => `Write-Output '${body.replaceAll("'", "''")}'`,
  ];
  fc.assert(
    fc.property(text, fc.constantFrom(...carriers), (body, carry) => {
      const { programs, reads, edits } = readCommand(carry(body));
      expect([programs, ...reads, ...edits.map(({ path }) => path)].join()).not.toContain('private');
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a command with substitutions nested past all reason is not parsed', () => {
  const nested = (depth) => `echo ${'"$(a \\) '.repeat(depth)}${')"'.repeat(depth)}; make`;
  expect([readCommand(nested(3)).programs, readCommand(nested(100)).programs]).toEqual([
    'echo, make',
    undefined,
  ]);
});
