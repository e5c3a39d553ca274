import { describe, expect, test } from 'vitest';
import * as claude from '../support/claude-code.ts';
import * as codex from '../support/codex.ts';
import { jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';

const BRANCH = 'feature/quiet-merger';
const PROMPT = 'Draft the confidential plan for the board';
const ANSWER = '\nThe plan is drafted.\n\nIt has three parts.';

const claudeSession = (command, error, options = {}) => {
  const records = [
    claude.user(PROMPT),
    claude.call('a', 'Bash', { command }),
    claude.failure('a', `Exit code 1\n${error.replace('$PWD', claude.CWD)}`),
    claude.answer('last', ANSWER),
  ];
  return reportOfFiles({ 'session.jsonl': jsonLines(claude.chain(records, { gitBranch: BRANCH })) }, options);
};

const codexSession = (command, error, options = {}) =>
  codex.reportOfRollout(
    [
      codex.meta({ git: { branch: BRANCH } }),
      codex.started(),
      ...codex.prompt(PROMPT),
      codex.shell('a', command),
      codex.result('a', codex.exited(1, error.replace('$PWD', codex.CWD))),
      codex.message('assistant', ANSWER),
      codex.completed(),
    ],
    options,
  );

describe.each([
  ['Claude Code', claudeSession],
  ['Codex', codexSession],
])('%s', (_, session) => {
  test.each([
    ['notify --to board now', 'Error: notify --to board now is too long', '[input] is too long'],
    ["rg 'merger (price' src", 'error: unclosed group in merger (price', 'unclosed group in [input]'],
    ['deploy --customer=north-wind', 'Error: no tenant north-wind', 'no tenant [input]'],
    ['python3 - <<E\nsalary = table[3]\nE', '  salary = table[3]\nNameError: table', 'NameError: table'],
    [
      'git push',
      `error: src refspec ${BRANCH} does not match any`,
      'src refspec [branch] does not match any',
    ],
    ['make', 'Error: No rule in $PWD/lib', 'No rule in lib'],
    ['make', `Error: Cannot do ${PROMPT}`, 'Cannot do [redacted:prompt#1]'],
    [
      'cat .env gone',
      'DB=correct-horse-7\ncat: gone: No such file or directory',
      'cat: gone: No such file or directory',
    ],
    ['cat .env; false', 'DB=correct-horse-7', undefined],
  ])('the error of %j quotes nothing private', async (command, error, shown) => {
    const report = await session(command, error);
    expect(report.runs[0].steps.find(({ kind }) => kind === 'call').message).toBe(shown);
    expect(JSON.stringify(report)).not.toMatch(/merger|board|north-wind|salary|horse|drafted/);
  });

  test('no error text is left when messages are omitted', async () => {
    const report = await session('make', 'Error: The linker gave up', { omitMessages: true });
    expect(JSON.stringify(report)).not.toContain('linker');
  });

  test('with content, the rows read as a conversation', async () => {
    const { steps } = (await session('make', 'failed', { includeContent: true })).runs[0];
    expect([steps[0].summary, steps.at(-1).summary]).toEqual([PROMPT, 'The plan is drafted.']);
  });
});

test('a Codex patch that does not apply shows none of the file text', async () => {
  const report = await codex.reportOfTurn([
    codex.call('a', 'apply_patch', { input: '*** Update File: pay.py\n-pay = 9\n+pay = 12' }),
    codex.result(
      'a',
      `apply_patch verification failed: Failed to find expected lines in ${codex.CWD}/pay.py:\npay = 9`,
    ),
  ]);
  expect(codex.callsOf(report)[0].message).toBe(
    'apply_patch verification failed: Failed to find expected lines in pay.py',
  );
});
