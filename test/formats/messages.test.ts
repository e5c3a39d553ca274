import { expect, test } from 'vitest';
import { jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';

const user = (content) => ({ role: 'user', content });
const assistant = (content, more = {}) => ({ role: 'assistant', content, ...more });
const callsOf = async (list) => {
  const { runs, complete } = await reportOfFiles({ 'chat.json': list });
  return [complete, ...runs[0].steps.filter(({ call }) => call).map(({ key, status }) => `${key} ${status}`)];
};

test("Anthropic's blocks pair, bare or under messages", async () => {
  const messages = [
    user('Go'),
    assistant([{ type: 'tool_use', id: 't', name: 'bash', input: { command: 'make' } }]),
    user([{ type: 'tool_result', tool_use_id: 't', content: 'No', is_error: true }]),
  ];
  for (const list of [messages, { system: 'Be brief.', messages }])
    expect(await callsOf(list)).toEqual([true, 'run:make failed']);
});

test('an id that comes again means the nearest call', async () => {
  const pair = (name, content) => [
    assistant(null, { tool_calls: [{ id: 'same', function: { name, arguments: '{}' } }] }),
    { role: 'tool', tool_call_id: 'same', content },
  ];
  expect(await callsOf([user('Go'), ...pair('find', '[]'), ...pair('book', 'Error: no seat')])).toEqual([
    true,
    'tool:find ok',
    'tool:book failed',
  ]);
});

test('a call in the text counts, and a fenced example does not', async () => {
  const messages = [
    ...[user('Go'), assistant('Try:\n```bash\nls\n```'), user('Thanks, now build.')],
    ...[assistant('```bash\nmake\n```'), user('<returncode>2</returncode>\n<output>\n</output>')],
    ...[
      assistant('<function=bash>\n<parameter=command>cat a.c</parameter>\n</function>'),
      user('OBSERVATION:\nint a;'),
    ],
    assistant('<function=submit>\n</function>'),
  ];
  expect(await callsOf({ messages })).toEqual([true, 'run:make failed', 'read:a.c ok', 'tool:submit ok']);
});

test('each line is a run whose outcome is unknown, and a file of prompts is none', async () => {
  const line = { messages: [user('Go'), assistant('Done.')] };
  const { runs } = await reportOfFiles({ 'set.jsonl': jsonLines([line, line]), 'prompt.json': [user('Go')] });
  expect(runs.map(({ outcome, usage }) => [outcome, usage])).toEqual([
    ['unknown', undefined],
    ['unknown', undefined],
  ]);
});

const RED = 'Tests: 1 failed, 2 passed, 3 total';
const command = { command: 'npm test' };

test.each([
  [
    "OpenAI's Responses API",
    { type: 'function_call', call_id: '1', name: 'bash', arguments: JSON.stringify(command) },
    { type: 'function_call_output', call_id: '1', output: RED },
  ],
  [
    'the AI SDK',
    assistant([{ type: 'tool-call', toolCallId: '1', toolName: 'bash', input: command }]),
    {
      role: 'tool',
      content: [{ type: 'tool-result', toolCallId: '1', output: { type: 'text', value: RED } }],
    },
  ],
])('the calls of %s are read, bare or under messages', async (_, ...items) => {
  const list = [user('Fix it.'), ...items, assistant('Done.')];
  for (const file of [list, { messages: list }])
    expect(await callsOf(file)).toEqual([true, 'run:npm test failed']);
});

test('words after "<function=" are no name of a tool, and a refusal stops the run', async () => {
  expect(await callsOf([user('Hi'), assistant('Write <function=your own words> there.')])).toEqual([true]);
  const { runs } = await reportOfFiles({ 'chat.json': [user('Hi'), assistant(null, { refusal: 'No.' })] });
  expect(runs[0].ending.how).toBe('refusal');
});

test('with no exit code, the errors in a file that is printed stay in that file', async () => {
  const tool_calls = [{ id: '1', function: { name: 'bash', arguments: { command: 'cat app.log' } } }];
  const after = (content) => [
    user('Hi'),
    assistant('', { tool_calls }),
    { role: 'tool', tool_call_id: '1', content },
  ];
  const report = await reportOfFiles({ 'chat.json': after('ValueError: Ada Byron is overdrawn') });
  expect(JSON.stringify(report)).not.toMatch(/overdrawn|"failed"/);
  expect((await callsOf(after('cat: app.log: No such file or directory')))[1]).toMatch(/failed$/);
});

test.each(['cat .env; ls gone', 'git show HEAD:notes', 'jq -r .note a.json', 'cat *.log; false'])(
  'what a failed `%s` prints is no error of its own',
  async (command) => {
    const content = 'ValueError: Ada Byron is overdrawn\nls: cannot access gone: No such file or directory';
    const report = await reportOfFiles({
      'chat.json': [
        assistant([{ type: 'tool_use', id: '1', name: 'bash', input: { command } }]),
        user([{ type: 'tool_result', tool_use_id: '1', is_error: true, content }]),
      ],
    });
    expect(report.runs[0].steps.at(-1).message).toMatch(/^ls: cannot access/);
    expect(JSON.stringify(report)).not.toContain('overdrawn');
  },
);
