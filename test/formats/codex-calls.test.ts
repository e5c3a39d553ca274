import { expect, test } from 'vitest';
import {
  call,
  callsOf,
  CWD,
  event,
  exited,
  item,
  prompt,
  reportOfTurn,
  result,
  shell,
} from '../support/codex.ts';

test('a patch that is sent through the shell is shown as a diff', async () => {
  const patch = "apply_patch <<'P'\n*** Begin Patch\n*** Update File: a.js\n@@\n-old\n+new\n*** End Patch\nP";
  const report = await reportOfTurn([shell('a', patch), result('a', exited(0))], { includeContent: true });
  expect(callsOf(report)[0].evidence[0]).toMatchObject({ syntax: 'diff', text: '@@\n-old\n+new' });
});

const script = (error) => [
  { text: 'Script failed\nWall time 0.2 seconds\nOutput:\n' },
  { text: `Script error:\n${error}` },
];
const ruleRefusal =
  'exec_command failed: CreateProcess { message: "Rejected(\\"`bash -c \'make private\'` rejected: ask first\\")" }';

test.each([
  [exited(0, 'aborted by user\nProcess exited with code 1\nRejected('), 'ok', 'make', undefined],
  ['Build failed: is what the page says', 'ok', 'make', undefined],
  [exited(2, 'patch rejected'), 'failed', 'make, exit code 2', 'patch rejected'],
  [exited(1), 'failed', 'make, exit code 1, no output', undefined],
  ['Exit code: 3\nWall time: 1 seconds\nOutput:\nError: no rule', 'failed', 'make, exit code 3', 'no rule'],
  ['{"output":"Error: no rule","metadata":{"exit_code":4}}', 'failed', 'make, exit code 4', 'no rule'],
  [
    `Command: /bin/zsh -lc 'make -j2'\n${exited(2, 'Error: no rule')}`,
    'failed',
    'make, exit code 2',
    'no rule',
  ],
  [
    `Command: sh -c '${'make\n'.repeat(120)}'\n${exited(2, 'Error: no rule')}`,
    'failed',
    'make, exit code 2',
    'no rule',
  ],
  ['Wall time: 1 seconds\nOutput:\npatch rejected is the title of the page', 'ok', 'make', undefined],
  ['failed in sandbox: no access', 'failed', 'make', 'failed in sandbox'],
  ['error: Failed to read a.ts', 'failed', 'make', 'Failed to read a.ts'],
  ['tool call error: no server', 'failed', 'make', 'tool call error: no server'],
  ['err: "tool call error: gone\\nCaused by: exit"', 'failed', 'make', 'tool call error: gone'],
  [exited(0, 'error: is a word in this file'), 'ok', 'make', undefined],
  ['unsupported call: make', 'failed', 'make', 'unsupported call: make'],
  ['apply_patch verification failed: no file', 'failed', 'make', 'apply_patch verification failed'],
  [script('ReferenceError: x is not defined'), 'failed', 'make', 'ReferenceError: x is not defined'],
  [script('policy says; reject command'), 'refused', 'make', undefined],
  [ruleRefusal, 'refused', 'make', 'The command was rejected: ask first'],
  ['exec command rejected by user', 'refused', 'make', 'exec command rejected by user'],
  [
    'Script running with cell ID 4\nWall time 9.0 seconds\nOutput:\n',
    'unfinished',
    'make, left running',
    undefined,
  ],
  ['Wall time: 2.0 seconds\naborted by user', 'unfinished', 'make, interrupted', undefined],
  [
    [{ text: 'Script completed\nOutput:\n' }, { text: '{"exit_code":6,"output":"Error: no rule"}' }],
    'failed',
    'make, exit code 6',
    'no rule',
  ],
])('the output %j is %s', async (output, ...expected) => {
  const [step] = callsOf(await reportOfTurn([shell('a', 'make -j2'), result('a', output)]));
  expect([step.status, step.summary, step.message]).toEqual(expected);
});

test.each([
  [event('item_completed', { item: { type: 'CommandExecution', id: 'a', status: 'declined' } }), 'refused'],
  [event('exec_command_end', { call_id: 'a', exit_code: 1 }), 'failed'],
  [event('patch_apply_end', { call_id: 'a', success: false }), 'failed'],
  [event('mcp_tool_call_end', { call_id: 'a', result: { Ok: { isError: true } } }), 'failed'],
  [event('mcp_tool_call_end', { call_id: 'a', result: { Ok: {} } }), 'ok'],
  [event('mcp_tool_call_end', { call_id: 'a', result: { Err: 'no server' } }), 'failed'],
  [event('mcp_tool_call_end', { call_id: 'a', result: { Err: 'user cancelled MCP tool call' } }), 'refused'],
  [
    event('item_completed', {
      item: { id: 'a', status: 'failed', error: { message: 'user rejected MCP tool call' } },
    }),
    'refused',
  ],
])('the event %j makes a call %s', async (detail, status) => {
  const [step] = callsOf(await reportOfTurn([call('a', 'tool', {}), detail, result('a', 'text')]));
  expect(step.status).toBe(status);
});

test.each([
  ['spawn_agent', 'collab spawn failed: no room', 'failed'],
  ['spawn_agent', 'Agent depth limit reached.', 'failed'],
  ['send_input', 'agent with id 12 not found', 'failed'],
  ['view_image', 'unable to locate image at `a.png`: gone', 'failed'],
  ['view_image', 'image path `art` is not a file', 'failed'],
  ['apply_patch', 'This action was rejected due to its risk.', 'refused'],
  ['search', 'user rejected MCP tool call', 'refused'],
])('%s with the notice %j is %s', async (name, notice, status) => {
  const [step] = callsOf(await reportOfTurn([call('a', name, {}), result('a', notice)]));
  expect(step.status).toBe(status);
  expect(notice).toContain(step.message.slice(0, 10));
});

test('a script that outlives its call gets the failure that the last wait collects', async () => {
  const running = 'Script running with cell ID 4\nWall time 9.0 seconds\nOutput:\n';
  const input = 'await tools.exec_command({ cmd: "deploy PRIVATE-name" })';
  const report = await reportOfTurn([
    ...[item('custom_tool_call', { call_id: 'a', name: 'exec', input }), result('a', running)],
    ...[call('b', 'wait', { cell_id: '4' }), result('b', running)],
    ...[call('c', 'wait', { cell_id: '4' }), result('c', script('Error: PRIVATE-name is unknown'))],
  ]);
  expect(callsOf(report).map((step) => [step.status, step.summary, step.message])).toEqual([
    ['failed', 'deploy', '[input] is unknown'],
    ['ok', undefined, undefined],
    ['ok', undefined, undefined],
  ]);
});

const poll = (output) => [call('b', 'write_stdin', { session_id: 7, chars: '' }), result('b', output)];
test.each([
  [[], ['unfinished'], 'left running'],
  [poll(exited(1)), ['failed', 'ok'], 'exit code 1'],
  [[event('exec_command_end', { call_id: 'a', exit_code: 2 })], ['failed'], 'exit code 2'],
  [poll('write_stdin failed: Unknown process id 7'), ['unfinished', 'failed'], 'left running'],
])('a command that outlives its call ends as later records say (%#)', async (later, statuses, ending) => {
  const running = result('a', 'Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n');
  const report = await reportOfTurn([shell('a', 'npm test'), running, ...later]);
  const calls = callsOf(report);
  expect([
    calls.map(({ status }) => status),
    calls[0].summary.replace(', no output', ''),
    report.complete,
  ]).toEqual([statuses, `npm test, ${ending}`, true]);
});

test('a script fails with a command that it ran', async () => {
  const report = await reportOfTurn([
    item('custom_tool_call', {
      call_id: 'a',
      name: 'exec',
      input: 'await tools.exec_command({ cmd: "make" })',
    }),
    event('item_completed', { item: { type: 'CommandExecution', id: 'inner', exit_code: 2 } }),
    result('a', 'Script completed\nOutput:\n'),
  ]);
  expect(callsOf(report).map(({ status, call }) => [status, call.exitCode])).toEqual([['failed', 2]]);
});

test('a spawn fails when its subagent is reported to have', async () => {
  const report = await reportOfTurn([
    ...[call('a', 'spawn_agent', { message: 'Look' }), result('a', '{"agent_id":"helper-thread"}')],
    ...[call('b', 'wait_agent', {}), result('b', '{"status":{"helper-thread":{"errored":"quota"}}}')],
  ]);
  expect(callsOf(report).map(({ status }) => status)).toEqual(['failed', 'ok']);
});

test("an MCP tool is named with its server, and is not taken for Codex's own", async () => {
  const records = [
    item('function_call', { call_id: 'a', namespace: 'mcp__desk', name: 'shell', arguments: '{"cmd":"ls"}' }),
    result('a', ''),
  ];
  expect(callsOf(await reportOfTurn(records))[0]).toMatchObject({
    name: 'mcp__desk__shell',
    key: 'tool:mcp__desk__shell',
  });
});

test('image generation, compaction items and reviews are known', async () => {
  const report = await reportOfTurn([
    item('image_generation_call', { status: 'completed' }),
    item('compaction'),
    event('entered_review_mode'),
    event('exited_review_mode'),
  ]);
  expect([callsOf(report).map(({ name }) => name), report.sources[0].unknownKinds]).toEqual([
    ['image_generation'],
    undefined,
  ]);
});

test.each([
  ['cat a.ts ./b.ts', {}, ['a.ts', 'b.ts']],
  [`sed -n '1,20p' ${CWD}/src/a.ts`, {}, ['src/a.ts']],
  ['head -n 5 "my notes.md" 2>/dev/null', {}, ['my notes.md']],
  ["nl -ba ../a.ts | sed -n '1,9p'", { workdir: `${CWD}/src/map` }, ['src/a.ts']],
  ['cat a.ts', { workdir: 'src' }, ['src/a.ts']],
  ['cd src && cat a.ts', {}, ['src/a.ts']],
  ['cat *.ts $FILE', {}, undefined],
  ['echo "one; cat two"', {}, undefined],
  ['echo note="one; cat two three"', {}, undefined],
  ['ls # then; cat something private', {}, undefined],
])('%s %j reads %j', async (command, more, files) => {
  const [step] = callsOf(await reportOfTurn([shell('a', command, more), result('a', exited(0))]));
  expect([step.files, step.type]).toEqual([files, files && 'read']);
});

test('an error does not quote a prompt whose event is missing', async () => {
  const typed = 'Summarise the quiet merger plan';
  const report = await reportOfTurn([
    prompt(typed)[0],
    shell('a', 'make'),
    result('a', exited(1, `Error: ${typed}`)),
  ]);
  expect(callsOf(report)[0].message).toBe('[redacted:prompt#1]');
});

test('a read that failed gave the model nothing', async () => {
  const [step] = callsOf(await reportOfTurn([shell('a', 'cat a.ts'), result('a', exited(1))]));
  expect([step.files, step.type]).toEqual([['a.ts'], undefined]);
});

test('a patch names its files, as a tool and as a command', async () => {
  const patch = `*** Begin Patch\n*** Update File: ${CWD}/a.ts\n*** Move to: b.ts\n*** End Patch`;
  const report = await reportOfTurn([
    item('custom_tool_call', { call_id: 'a', name: 'apply_patch', input: patch }),
    result('a', exited(0)),
    call('b', 'shell', { command: ['apply_patch', patch] }),
    result('b', exited(0)),
  ]);
  expect(callsOf(report).map((step) => [step.key, step.summary])).toEqual([
    ['edit:a.ts b.ts', 'a.ts, b.ts'],
    ['edit:a.ts b.ts', 'apply_patch a.ts, b.ts'],
  ]);
});

test('a long failure keeps its end, with the working folder made relative', async () => {
  const output = `${'noise\n'.repeat(50_000)}Error: ${CWD}/src/a.ts in ${CWD}, not ${CWD}-old`;
  const [step] = callsOf(await reportOfTurn([shell('a', 'make'), result('a', exited(1, output))]));
  expect(step.message.split('\n').at(-1)).toBe('src/a.ts in ., not /srv/atlas-old');
});

test('the conversation is there only on request', async () => {
  const records = [
    ...prompt('PRIVATE prompt\nand more'),
    item('reasoning', { summary: [{ text: 'PRIVATE thought' }] }),
    item('message', { role: 'assistant', content: [{ text: 'PRIVATE answer' }] }),
    shell('a', 'echo PRIVATE'),
    result('a', exited(0, 'PRIVATE output')),
  ];
  expect(JSON.stringify(await reportOfTurn(records))).not.toContain('PRIVATE');

  const { steps } = (await reportOfTurn(records, { includeContent: true })).runs[0];
  const contents = steps.flatMap((step) => step.evidence).filter((each) => each.type === 'content');
  expect(steps[0].summary).toBe('PRIVATE prompt');
  expect(contents.map((each) => [each.kind, each.syntax, each.text])).toEqual([
    ['prompt', 'markdown', 'PRIVATE prompt\nand more'],
    ['thinking', 'markdown', 'PRIVATE thought'],
    ['answer', 'markdown', 'PRIVATE answer'],
    ['input', 'bash', 'echo PRIVATE'],
    ['output', undefined, 'PRIVATE output'],
  ]);
});

test('the time before a call is a model response, and calls in a row share one', async () => {
  const [a, b, c] = ['a', 'b', 'c'].map((id) => [shell(id, 'ls'), result(id, exited(0))]);
  const { steps } = (await reportOfTurn([a[0], b[0], a[1], b[1], ...c])).runs[0];
  expect(steps.slice(1).map(({ type, kind, duration }) => [type ?? kind, duration])).toEqual([
    ['model', 2000],
    ['call', 2000],
    ['call', 2000],
    ['model', 1000],
    ['call', 1000],
  ]);
});

test('a web search has the status of its own item', async () => {
  const searches = ['completed', 'failed'].map((status) => item('web_search_call', { status }));
  const calls = callsOf(await reportOfTurn(searches));
  expect(calls.map(({ status }) => status)).toEqual(['ok', 'failed']);
});

test("an MCP tool's error is its text, not the list of its parts", async () => {
  const [step] = callsOf(
    await reportOfTurn([
      call('a', 'find_order', {}),
      event('mcp_tool_call_end', { call_id: 'a', result: { Ok: { isError: true } } }),
      result('a', 'Wall time: 0.1 seconds\nOutput:\n[{"type":"text","text":"Error: No such order"}]'),
    ]),
  );
  expect(step.message).toBe('No such order');
});
