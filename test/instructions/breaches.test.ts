import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ruleFilesOf } from '../../src/instructions/join/bans/index.ts';
import { joinRun } from '../../src/instructions/join/index.ts';
import { readProject } from '../../src/instructions/snapshot/index.ts';
import { load } from '../../src/load/load.ts';
import { answer, attachment, call, chain, CWD, failure, result, user } from '../support/claude-code.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { projectWith } from '../support/project.ts';

function bansIn(text) {
  const { root } = projectWith({ 'CLAUDE.md': text });
  return ruleFilesOf(readProject({ root }).snapshot, root)[0].bans;
}

describe('which sentences are rules', () => {
  test.each([
    ['Never run `git push --force`.', ['git push --force']],
    ['- **IMPORTANT:** You must NEVER use `git stash` or `git add -A`!', ['git stash', 'git add -A']],
    ['Use `pnpm`, not `npm`/`yarn`.', ['npm', 'yarn']],
    ['This project uses pnpm (not `npm`).', ['npm']],
    ['Always use `uv` instead of `pip`.', ['pip']],
    ['Don’t edit `dist/` by hand — it is generated.', ['dist/']],
    ['Keep it small. Do not modify files in `vendor/`, because they are copied.', ['vendor/']],
    ['Never push without `make`.\nNever run `git clean`\nUse `uv`, not `pip`', ['git clean', 'pip']],
    ['Never edit `api.json` — regenerate it when the routes change.', ['api.json']],
    ['Never commit with `--no-verify`.', ['--no-verify']],
    ['- 🚫 **Never:** edit `node_modules/` or `vendor/`', ['node_modules/', 'vendor/']],
    ['- `dist/` - build output (do not edit)', ['dist/']],
    ['`src/api.ts` is generated. Never edit it by hand.', ['src/api.ts']],
    ['Files in `dist/` must not be edited.', ['dist/']],
    ['Do not make changes to `legacy/`.', ['legacy/']],
    ['`git push --force` is forbidden.', ['git push --force']],
    ['Never skip pre-commit hooks with `--no-verify`.', ['--no-verify']],
    ['Never run destructive commands like `git reset --hard` or `rm -rf`.', ['git reset --hard', 'rm -rf']],
    ['## What NOT to do\n\n- Run `git clean`', ['git clean']],
    ['## Never\n\n- Run `make deploy`\n- Read `.env`', ['make deploy', '.env']],
  ])('%j', (text, expected) => expect(bansIn(text).map(({ code }) => code)).toEqual(expected));

  test.each([
    'Never push without running `npm test`.',
    'Do not forget to run `npm test`.',
    "Don't skip `npm test`.",
    'Never run `git push` unless asked.',
    'Never run `git push` on main.',
    'Never run `git push` (from a fork).',
    'Never run `git push` — on Fridays, that is.',
    'Never run `git push`. Ask, and you may.',
    '- Never run `git push`\n  - except for tags',
    'If the build is red, never run `git push`.',
    'For the mobile app there are other habits. Never run `npm install`.',
    'Frontend: use `pnpm`, not `npm`.',
    '## When releasing\n\n- Never run `git push`.',
    'On Windows:\n\n- Never run `make`.',
    '- While a migration runs\n  - do not edit `schema.sql`',
    'Write rules such as "Never run `git push`."',
    'The scripts never run `git push`.',
    '~~Never run `git push`.~~',
    '<!-- Never run `git push`. -->',
    '```\nNever run `git push`.\n```',
    'Never use `any`, `eval` or `console.log`.',
    'Do not modify `process.env`.',
    'Never modify `main` directly.',
    'Use `const` instead of `var`.',
    'Never run `git push <remote> main`.',
    'Never run `cd api && make`.',
    'Never run `timeout 5 make`.',
    'Never use `git add / commit`.',
    'Never run `make` — it is slow, but needed when headers change.',
    'Avoid `git rebase`.',
    '`git push` is forbidden on main.',
    '`dist/` is generated. Do not edit it without a reason.',
    'Never run interactive commands like `python`.',
    'Never commit `.env`.',
    'Never edit existing files in `migrations/`.',
  ])('not %j', (text) => expect(bansIn(text)).toEqual([]));

  test('a rule has the line of its code span', () => {
    expect(bansIn('# Git\n\nBe careful.\nNever run\n`git clean`.')).toMatchObject([{ line: 5 }]);
  });
});

let calls = 0;
const use = (tool, input) => [call(`c${++calls}`, tool, input), result(`c${calls}`, 'done')];
const shell = (command) => use('Bash', { command });
const edit = (path) => use('Edit', { file_path: `${CWD}/${path}`, old_string: 'a', new_string: 'b' });
const read = (path) => use('Read', { file_path: `${CWD}/${path}` });
const nested = (path, content) =>
  attachment('nested_memory', { path: `${CWD}/${path}`, content: { content } });

/** The log shows `sent` loaded at start: by default the CLAUDE files of the root. */
async function reportOf(files, records, { sent = files, ...options } = {}) {
  const loaded = ['CLAUDE.md', 'CLAUDE.local.md'].filter((name) => name in sent);
  const start = attachment('instructions', {
    files: loaded.map((name) => ({ path: `${CWD}/${name}`, type: 'Project', content: sent[name] })),
  });
  const log = jsonLines(chain([user('Go.'), start, ...records.flat(), answer('end')]));
  const path = join(folderWith({ 'log.jsonl': log }), 'log.jsonl');
  return (await load([path], { instructions: projectWith(files).root, ...options })).report;
}

const ignoredIn = ({ runs: [run] }) =>
  (run.observations ?? []).filter(({ code }) => code === 'ignored-instruction');
const findings = async (...args) =>
  ignoredIn(await reportOf(...args)).map(({ level, finding }) => `${level}: ${finding}`);

describe('which steps go against a rule', () => {
  test.each([
    ['Never run `git push --force`.', 'npm test && git -C . push origin main -f', true],
    ['Never run `git push --force`.', 'git push --force-with-lease', false],
    ['Never run `git push --force`.', 'echo "git push --force" && git push', false],
    ['Never run `git push --force`.', 'git push --force --dry-run', false],
    ['Never use `git stash`.', 'git stash list', false],
    ['Never run `rm -rf`.', 'bash -lc "sudo rm -fr out"', true],
    ['Never use `sudo`.', 'sudo apt install jq', true],
    ['Never use `--no-verify`.', 'git commit -anm Fix', true],
    ['Use `pnpm`, not `npm`.', 'CI=1 timeout 60 npm i', true],
    ['Use `pnpm`, not `npm`.', 'pnpm install; which npm; npm --version', false],
    ['Use `pnpm`, not `npm`.\n\nPublish with `npm publish`.', 'npm publish', false],
    ['Use `pnpm`, not `npm`.\n\nPublish with `npm publish`.', 'npm test', true],
    ['Use `uv run`, not `python`.', 'uv run python a.py; .venv/bin/python a.py', false],
    ['Never run `prisma migrate reset`.', 'npx prisma migrate reset', true],
    ['Never run `pytest -x` directly.', 'uv run pytest -x', false],
    ['Never run `npm test`.', 'npm run test', true],
    ['Never run `npm test`.', 'npm test -- one.test.ts', false],
    ['Never run `cargo build`; run `cargo build -p <crate>`.', 'cargo build -p core', false],
    ['Do not edit `dist/`.', "sed -i 's/a/b/' dist/app.js", true],
    ['Do not edit `dist/`.', 'rm -rf dist; node build.js > dist/app.js; cat dist/app.js', false],
  ])('%j and %j: %s', async (rule, command, isBreach) => {
    expect(await findings({ 'CLAUDE.md': rule }, [shell(command)])).toHaveLength(Number(isBreach));
  });

  test.each([
    ['Do not edit `dist/`.', 'web/dist/a.js', true],
    ['Do not edit `lib/`.', 'web/lib/a.js', false],
    ['Do not edit `lib/`.', 'library/a.js', false],
    ['Never hand-edit `*.lock.yml`.', 'ci/a.lock.yml', true],
    ['Never read `.env`.', '.env', false],
  ])('%j and an edit of %s: %s', async (rule, path, isBreach) => {
    expect(await findings({ 'CLAUDE.md': rule, 'lib/a.js': '' }, [edit(path)])).toHaveLength(
      Number(isBreach),
    );
  });

  test('a call that was refused did nothing', async () => {
    const refusal = failure(
      'no',
      "The user doesn't want to proceed with this tool use. The tool use was rejected.",
    );
    const records = [call('no', 'Bash', { command: 'git push' }), refusal];
    expect(await findings({ 'CLAUDE.md': 'Never run `git push`.' }, records)).toEqual([]);
  });

  test("a folder's choice of tools holds in that folder alone", async () => {
    const files = {
      'CLAUDE.md': 'Use `pnpm`, not `npm`.',
      'old/CLAUDE.md': 'Use `npm`, not `pnpm`.',
    };
    const before = [read('old/a.js'), nested('old/CLAUDE.md', files['old/CLAUDE.md'])];
    expect(await findings(files, [...before, shell('cd old && npm ci'), shell('pnpm i')])).toEqual([]);
    expect(await findings(files, [...before, shell('cd old && pnpm i')])).toEqual([
      'problem: The agent ran `pnpm`, which old/CLAUDE.md:1 forbids. The rule was in force at that step.',
    ]);
  });
});

describe('whether the model had the rule', () => {
  const RULE = 'Do not edit `gen/`.';

  test('before and after a nested file arrives', async () => {
    const files = { 'CLAUDE.md': 'Hello.', 'api/CLAUDE.md': RULE };
    const records = [edit('api/gen/a'), nested('api/CLAUDE.md', RULE), edit('api/gen/b'), edit('api/gen/c')];
    const report = await reportOf(files, records);
    const [{ steps, session }] = report.runs;
    const [a, b, c] = steps.filter(({ edits }) => edits).map(({ id }) => id);
    expect(ignoredIn(report)).toMatchObject([
      { level: 'problem', stepId: b, related: [c], finding: expect.stringContaining('in force') },
      { level: 'caution', stepId: a, finding: expect.stringContaining('had not reached the model') },
    ]);
    expect(session.breaches).toMatchObject([
      { path: 'api/CLAUDE.md', line: 1, forbids: 'gen/', reach: 'in force', stepIds: [b, c] },
      { reach: 'not loaded', stepIds: [a] },
    ]);
  });

  test('a file that is switched off, unless a copy of its rule arrived', async () => {
    expect(await findings({ 'CLAUDE.md': 'Hello.', 'AGENTS.md': RULE }, [edit('gen/a')])).toEqual([
      'caution: The agent edited a file in `gen/`, which AGENTS.md:1 forbids. This rule had not reached the model: its file was not loaded.',
    ]);
    expect(await findings({ 'CLAUDE.md': RULE, 'AGENTS.md': RULE }, [edit('gen/a')])).toEqual([
      expect.stringMatching(/^problem: .* CLAUDE.md:1/),
    ]);
  });

  test('a rule that was written after the run', async () => {
    const sent = { 'CLAUDE.md': 'Hello.' };
    expect(await findings({ 'CLAUDE.md': `Hello.\n\n${RULE}` }, [edit('gen/a')], { sent })).toEqual([
      expect.stringMatching(/^caution: .*has changed since the run/),
    ]);
  });

  test('a load that is only predicted proves no problem', async () => {
    expect(await findings({ 'CLAUDE.md': RULE }, [edit('gen/a')], { sent: {} })).toEqual([
      expect.stringMatching(/^caution: .*in force/),
    ]);
  });

  test("a file below Codex's folder, beside user-level text that is not examined", () => {
    const { root } = projectWith({ 'AGENTS.md': 'Hello.', 'api/AGENTS.md': RULE });
    const path = 'api/gen/a';
    const steps = [
      { id: 'start', type: 'instructions' },
      { id: 'edit', status: 'ok', call: { does: 'edit' }, files: [path], edits: [{ path }] },
    ];
    const loads = [{ stepId: 'start', when: 'start', joinedText: 'Mine.\n\n--- project-doc ---\n\nHello.' }];
    const { session } = joinRun(
      { steps, log: { agent: 'codex', cwd: CWD, loads } },
      readProject({ root }).snapshot,
      { root },
    );
    expect(session.breaches).toMatchObject([{ path: 'api/AGENTS.md', reach: 'not loaded' }]);
  });

  test("a skill's rules are for its own task", async () => {
    const files = { 'CLAUDE.md': 'Hello.', '.claude/skills/a/SKILL.md': RULE };
    expect(await findings(files, [read('.claude/skills/a/SKILL.md'), edit('gen/a')])).toEqual([]);
  });
});

test('is the same with content, and quotes neither the step nor a private rule', async () => {
  const files = {
    'CLAUDE.md': 'Never run `make falcon`.',
    'CLAUDE.local.md': 'Never run `git push teapot`.',
  };
  const records = [shell('git push teapot kettle'), shell('make falcon saucer')];
  const report = await reportOf(files, records, { redact: ['falcon'] });
  expect(ignoredIn(report).map(({ finding }) => finding.split(' forbids')[0])).toEqual([
    'The agent ran a command that CLAUDE.local.md:1',
    expect.stringMatching(/^The agent ran `make \[.*\]`, which CLAUDE.md:1$/),
  ]);
  expect(JSON.stringify(report)).not.toMatch(/teapot|kettle|saucer|falcon|"flags"/);
  const withContent = await reportOf(files, records, { redact: ['falcon'], includeContent: true });
  expect(ignoredIn(withContent)).toEqual(ignoredIn(report));
});
