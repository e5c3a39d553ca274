// Both ways to be wrong: withheld text that comes back, and a mask that leaves an error or a name useless.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { answer, attachment, call, chain, failure, result, user } from '../support/claude-code.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { AGENT, CHAT, runOfSpans, span, TOOL } from '../support/otlp.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

const PRIVATE = /quillon/i;
const SENTENCE = 'Tell Quillon that the orchard is sold';

const session = (records, prompt = 'Tidy the ledger') =>
  jsonLines(chain([user(prompt), ...records, answer('last')]));
const runOf = async (records, prompt?) =>
  (await reportOfFiles({ 'log.jsonl': session(records, prompt) })).runs[0];
const failing = (command, output) => [call('f', 'Bash', { command }), failure('f', `Exit code 1\n${output}`)];
const messagesOf = ({ steps }) => steps.flatMap(({ errors = [] }) => errors.map(({ message }) => message));
const thrown = (error, attributes = {}) => runOfSpans([span('agent', undefined, { error, attributes })]);

describe('stays out', () => {
  test.each([
    ['cat shop.log gone', 'ERROR: card of Quillon declined\nfatal: Quillon left\nnot ok 2 - Quillon', 'cat'],
    ['grep -rn a . gone', './a.py:12: error: Quillon owes us', 'grep'],
  ])('the text that `%s` prints, though it reads like an error', async (command, text, program) => {
    const complaint = `${program}: gone: No such file or directory`;
    const run = await runOf(failing(command, `${text}\n${complaint}`));
    expect(messagesOf(run)).toEqual([complaint]);
  });

  test.each([
    ['Read', { file_path: 'the letter in which Quillon sells the orchard' }],
    ['Write', { file_path: 'Dear Quillon,\nsold.', content: 'letter.txt' }],
    ['Grep', { path: 'who is Quillon?', pattern: 'a' }],
    [SENTENCE, {}],
  ])('prose in place of a path or a name: %s', async (tool, input) => {
    expect(JSON.stringify(await runOf([call('1', tool, input), failure('1', 'no')]))).not.toMatch(PRIVATE);
  });

  test.each([
    ['a snippet', [attachment('edited_text_file', { snippet: SENTENCE })]],
    [
      'an edited file',
      [call('1', 'Edit', {}), result('1', 'ok', { toolUseResult: { originalFile: SENTENCE } })],
    ],
  ])('a quote of %s', async (_, records) => {
    const run = await runOf([...records, ...failing('python a.py', `ValueError: ${SENTENCE}`)]);
    expect(messagesOf(run)).toEqual(['[redacted:quote#1]']);
  });

  test.each([
    [
      'Command failed: cat .env gone\nOWNER=Quillon\ncat: gone: No such file or directory',
      'cat: gone: No such',
    ],
    ['Command failed: mail -s Quillon', 'Command failed: mail -s '],
    ["Command '['grep', 'Quillon']' returned non-zero exit status 2.\nQuillon", 'non-zero exit status 2'],
    ['got `Dear Quillon, it is sold`, want yes', 'want yes'],
    ['expected: <yes> but was: <Dear Quillon, it is sold>', '<yes>'],
    ["assert {'owner': 'Quillon', 'acres': 40} == {}", "'acres': 40"],
  ])('content in %j, which the trace holds nowhere else', async (error, kept) => {
    const run = await thrown(error);
    expect(JSON.stringify(run)).not.toMatch(PRIVATE);
    expect(run.steps[0].message).toContain(kept);
  });

  test.each([
    SENTENCE,
    SENTENCE.toLowerCase(),
    `TestAsk/${SENTENCE.replaceAll(' ', '_')}`,
    SENTENCE.toLowerCase().replaceAll(' ', '-'),
    encodeURIComponent(SENTENCE),
  ])('a prompt in a name, spelt %s', async (name) => {
    const attributes = { 'gen_ai.prompt': SENTENCE };
    const run = await runOfSpans([
      span(name, undefined, { spanId: 'a', attributes: { ...AGENT, 'gen_ai.agent.name': name } }),
      span(name, 'a', { spanId: 'b', attributes: { ...CHAT, ...attributes } }),
    ]);
    expect(JSON.stringify(run)).not.toMatch(PRIVATE);
  });

  test('a row of data that a tool throws', async () => {
    const run = await runOfSpans([span('find', undefined, { attributes: TOOL, error: 'Quillon,40,sold' })]);
    expect(JSON.stringify(run)).not.toMatch(PRIVATE);
  });

  test('a literal in a result that joins a stored run', async () => {
    const folder = folderWith({
      'sale.json': JSON.stringify(await reportOfFiles({ 'sale.jsonl': session([]) })),
      'results.xml': `<testsuite><testcase name="sale"><failure message="got '${SENTENCE}'"/></testcase></testsuite>`,
    });
    const { runs } = await reportOf(join(folder, 'sale.json'), { results: [join(folder, 'results.xml')] });
    expect(runs.map(({ test }) => test.message)).toEqual(["got '[redacted:quote#1]'"]);
  });
});

describe('stays readable', () => {
  test('the key, name and subject of a call that the prompt asks for', async () => {
    const { steps } = await runOf(
      [
        ...failing('npm run test:integration-shop', 'npm error Missing script: "test:integration-shop"'),
        call('2', 'mcp__forge__create-pull-request', {}),
        call('3', 'Read', { file_path: '/srv/My Orchard/sale of 2026.md' }),
      ],
      'Do npm run test:integration-shop and mcp__forge__create-pull-request, see /srv/My Orchard/sale of 2026.md',
    );
    expect(steps.filter(({ call }) => call).map(({ key }) => key)).toEqual([
      'run:npm run test:integration-shop',
      'tool:mcp__forge__create-pull-request',
      'read:/srv/My Orchard/sale of 2026.md',
    ]);
    expect(JSON.stringify(steps)).not.toContain('redacted');
  });

  test('an agent and a model that the system prompt names', async () => {
    const [agent, model] = ['Orchard Support Agent', 'eu.maker.large-3-5-20260101-v2:0'];
    const system = { 'gen_ai.system_instructions': `You are the ${agent}, run by ${model}.` };
    const run = await runOfSpans([
      span(`invoke_agent ${agent}`, undefined, {
        spanId: 'a',
        attributes: { ...AGENT, 'gen_ai.agent.name': agent },
      }),
      span(`chat ${model}`, 'a', { attributes: { ...CHAT, ...system, 'gen_ai.request.model': model } }),
    ]);
    expect(JSON.stringify(run)).not.toContain('redacted');
  });

  test.each([
    ['ls: gone: No such file or directory', 'ls: gone: No such file or directory'],
    ["ModuleNotFoundError: No module named 'shop.orchard_tests'", "No module named 'shop.orchard_tests'"],
  ])('the stock phrase and the name in %s', async (output, shown) => {
    const prompt = "It says No such file or directory, or No module named 'shop'";
    expect(messagesOf(await runOf(failing('python run.py shop.orchard_tests', output), prompt))).toEqual([
      shown,
    ]);
  });

  test("a container's account that a prompt names", async () => {
    const run = await runOf(
      failing('python run.py', 'ValueError: openhands'),
      'Look in /home/openhands/.local/lib',
    );
    expect(messagesOf(run)).toEqual(['openhands']);
  });

  test('an exception that a later output shows again', async () => {
    const line = 'ValueError: acres must be a positive number';
    const run = await runOf([
      ...failing('python a.py', line),
      call('2', 'Read', { file_path: 'out.log' }),
      result('2', `caught ${line}`),
    ]);
    expect(messagesOf(run)).toEqual(['acres must be a positive number']);
  });

  test.each([
    'Command failed: npm run build --silent',
    'expected `impl Iterator for Tree`, found `()`',
    "Error code: 429 - {'error': {'status': 'Exhausted', 'type': 'rate_limit'}}",
  ])('%s', async (error) => {
    expect((await thrown(error)).steps[0].message).toBe(error);
  });
});
