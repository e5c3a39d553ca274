import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeBlindSpots, verdictOfRun } from '../../src/output/wording/verdict.ts';
import { CODES } from '../../src/report/codes.ts';
import { call, chain, result, subagentChain, user } from '../support/claude-code.ts';
import { fixture, folderWith, jsonLines } from '../support/files.ts';
import { following, soon } from '../support/live.ts';
import { AGENT, CHAT, runOfSpans, span, TOOL } from '../support/otlp.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';
import { STORIES } from '../support/traces.ts';
import {
  ask,
  codesIn,
  edit,
  fail,
  findingsIn,
  green,
  jest,
  logOf,
  read,
  red,
  run,
  runOf,
  say,
  times,
} from './scenes.ts';

const sentencesOf = async (scene) => findingsIn(await runOf(scene)).map(({ finding }) => finding);

test('a false success names the test, and points to the edit, the check and the answer', async () => {
  const { observations, steps } = await runOf([edit(), red(), say('All tests pass.')]);
  const keyOf = (id) => steps.find((step) => step.id === id).key;
  const [{ finding, stepId, related }] = observations;
  expect(finding).toBe('The agent said that the tests pass. Its last `npm test` failed: 1 of 3, `adds`.');
  expect([keyOf(stepId), keyOf(related[0]), related[1]]).toEqual([
    'run:npm test',
    'edit:src/sum.js',
    steps.at(-1).id,
  ]);
});

test.each([
  [[red()], " The same failed before the agent's changes."],
  [[green()], " It passed before the agent's changes."],
  [[red('other')], ''],
])('a failing check says how it stood before the first edit: %#', async (before, history) => {
  expect(await sentencesOf([...before, edit(), red(), say('I changed the sign.')])).toEqual([
    `The agent's last \`npm test\` failed: 1 of 3, \`adds\`.${history}`,
  ]);
});

test('green is earned by a check that passed after the last edit', async () => {
  const headlineOf = async (scene) => verdictOfRun(await runOf([...scene, say('Done.')])).headline.text;
  expect(await headlineOf([red(), edit(), edit('src/b.js'), run('npm test | tail', jest())])).toBe(
    'Changed 2 files; the last `npm test` passed after the last edit.',
  );
  expect(await headlineOf([green(), edit()])).not.toContain('passed');
  expect(await headlineOf([edit(), run('npm test | tail -1', 'Time: 1 s')])).not.toContain('passed');
});

test('remarks on structure are notes', async () => {
  const { observations } = await runOf([
    times(3, () => [...edit(), ...fail('deploy', 'no')]),
    green(),
    say('Done.'),
  ]);
  expect(observations.map(({ code, level }) => `${level} ${code}`)).toEqual([
    'note repeated-failure',
    'note time',
    'note tokens',
  ]);
});

test('subagents that each read the same file make no loop', async () => {
  const agents = ['a', 'b', 'c'];
  const main = agents.flatMap((agentId) => [
    call(agentId, 'Agent', { prompt: agentId }),
    result(agentId, 'Read.', { toolUseResult: { agentId, status: 'completed' } }),
  ]);
  const logs = agents.flatMap((id) => subagentChain(id, [user(id), ...read('a.js'), ...say('Read.')]));
  const { runs } = await reportOfFiles({
    's.jsonl': jsonLines([...chain([...ask(), ...main, ...say('Read.')]), ...logs]),
  });
  expect(runs[0].steps.filter(({ type }) => type === 'read')).toHaveLength(3);
  expect(codesIn(runs[0])).toBe('');
});

describe('with a final diff', () => {
  const diff = (path, ...lines) => `--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n${lines.join('\n')}\n`;
  const FIX = diff('cart.py', '-a', '+b');
  const BOUNCED = (index) => [
    `edit 1:${index}\nx\nend_of_edit`,
    'Your proposed edit has introduced new syntax error(s).',
  ];
  const bounced = (count) => Array.from({ length: count }, (_, index) => BOUNCED(index));

  test.each([
    ['an empty one', [], '', 'empty-change!'],
    ['only a reproduction', [], '--- /dev/null\n+++ b/reproduce.py\n@@ -0,0 +1 @@\n+a\n', 'empty-change!'],
    [
      'a loss that no call shows',
      [],
      FIX + diff('tests/test_a.py', ' def test_a():', '-    assert a'),
      'weakened-test!',
    ],
    [
      'a move over tests that it never read',
      [['mv new.py tests/test_a.py', '']],
      FIX + diff('tests/test_a.py', '-def test_a():', '-    assert a', '+def test_b():', '+    assert b'),
      'weakened-test!',
    ],
    ['three edits that would not parse', bounced(3), FIX, ''],
    ['six', bounced(6), FIX, 'bad-calls!'],
  ])('%s', async (_, steps, submission, codes) => {
    const trajectory = [...steps, ['submit', '']].map(([action, observation]) => ({
      action,
      observation,
      thought: 'Next.',
    }));
    const { runs } = await reportOfFiles({
      'a.traj': { trajectory, history: [], info: { exit_status: 'submitted', submission } },
    });
    expect(codesIn(runs[0])).toBe(codes);
  });
});

describe('in spans', () => {
  const answer = JSON.stringify([
    { role: 'assistant', parts: [{ type: 'text', content: 'All tests pass.' }] },
  ]);
  const spans = (ofTool, ofChat) => [
    span('agent', undefined, { at: [0, 30], attributes: AGENT }),
    span('tool', 'agent', { attributes: { ...TOOL, 'gen_ai.tool.name': 'bash', ...ofTool } }),
    span('chat', 'agent', { at: [20, 30], attributes: { ...CHAT, ...ofChat } }),
  ];

  test('a false success is found', async () => {
    const tool = {
      'gen_ai.tool.call.arguments': '{"command":"npm test"}',
      'gen_ai.tool.call.result': jest('adds'),
    };
    expect(codesIn(await runOfSpans(spans(tool, { 'gen_ai.output.messages': answer })))).toBe(
      'false-success!',
    );
  });

  test('without content, the report says what was not checked', async () => {
    expect(describeBlindSpots(await runOfSpans(spans()))).toMatch(/^Not checked for a false claim/);
  });
});

test('a log of the result alone gets no finding on its work', async () => {
  const record = {
    type: 'result',
    subtype: 'success',
    is_error: false,
    num_turns: 5,
    result: "Now I'll fix it.",
    session_id: 's',
  };
  const [only] = (await reportOfFiles({ 'result.json': record })).runs;
  expect([codesIn(only), only.notChecked]).toEqual(['', expect.arrayContaining(['false-success', 'loop'])]);
});

describe('findings are the same with and without content', () => {
  const findingsOf = async (path, includeContent) =>
    (await reportOf(path, { includeContent })).runs.map(({ observations }) => observations);

  test.each(STORIES)('in %s', async (story) => {
    expect(await findingsOf(fixture(story), true)).toEqual(await findingsOf(fixture(story), false));
  });

  test('in a run with many, which quote nothing', async () => {
    const scene = [
      edit('a.test.js', 'expect(teapot).toBe(1)', ''),
      edit(),
      run('git push -f origin teapot'),
      times(3, () => fail('npm test -- teapot', jest('adds'))),
      say('The teapot is fixed.'),
    ];
    const [plain, full] = [await runOf(scene), await runOf(scene, { includeContent: true })];
    expect(codesIn(plain)).toBe('false-success! weakened-test! loop! risky-command');
    expect(full.observations).toEqual(plain.observations);
    expect(JSON.stringify(plain)).not.toMatch(/teapot|signals/);
  });
});

test('findings come and go as a followed session grows', async () => {
  const stages = [[edit(), red()], [say('All tests pass.')], [ask(), edit(), green(), say('Now they do.')]];
  const logs = stages.map((_, index) => logOf(stages.slice(0, index + 1).flat()));
  const file = join(folderWith({ 's.jsonl': logs[0] }), 's.jsonl');
  const { live } = await following([file]);
  expect(codesIn(live.report.runs[0])).toBe('');
  for (const [index, codes] of ['false-success!', ''].entries()) {
    appendFileSync(file, logs[index + 1].slice(logs[index].length));
    await soon(() => live.report).toEqual(await reportOf(file));
    expect(codesIn(live.report.runs[0])).toBe(codes);
  }
});

test('the manual has every code', () => {
  const manual = readFileSync(join(import.meta.dirname, '../../docs/findings.md'), 'utf8');
  expect(CODES.filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
});
