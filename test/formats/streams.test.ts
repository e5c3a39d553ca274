import { readFileSync } from 'node:fs';
import { hash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { fixture, folderWith, jsonLines } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

async function read(records, options?) {
  const report = await reportOfFiles({ 'out.jsonl': jsonLines(records) }, options);
  const [run] = report.runs;
  const calls = run.steps.filter(({ call }) => call).map(({ key, status }) => `${key} ${status}`);
  return { report, run, calls, end: [run.outcome, run.ending?.limit ?? run.ending?.how, report.complete] };
}

describe.each([
  'claude-code-stream/total-fixed/stream.jsonl',
  'codex-exec/total-fixed/events.jsonl',
  'gemini-stream/total-fixed/stream.jsonl',
  'opencode-run/total-fixed/events.jsonl',
])('%s', (path) => {
  const lines = readFileSync(fixture(path), 'utf8').trim().split('\n');
  const summary = async (text) => {
    const { complete, runs } = await reportOfFiles({ 'out.jsonl': text });
    return { complete, runs: runs.map(({ outcome, usage, steps }) => [outcome, usage, steps.length]) };
  };

  test('reads the same among standard error, and as one array', async () => {
    const noise = ['Loading settings...', 'WARN request failed: {"status":500}', '{"level":"debug"}', ''];
    const clean = await summary(lines.join('\n'));
    expect(clean.complete).toBe(true);
    expect(await summary(lines.flatMap((line) => [...noise, line]).join('\r\n'))).toEqual(clean);
    expect(await summary(JSON.stringify(JSON.parse(`[${lines}]`), null, 2))).toEqual(clean);
  });

  test('and its copy are one run', async () => {
    const { runs } = await reportOfFiles({ 'a.jsonl': lines.join('\n'), 'b.jsonl': lines.join('\r\n') });
    expect(runs).toHaveLength(1);
  });

  test('is incomplete when cut after any line', async () => {
    for (let kept = 1; kept < lines.length; kept++)
      expect((await summary(lines.slice(0, kept).join('\n'))).complete, `${kept} lines`).toBe(false);
  });
});

describe('Claude Code', () => {
  const session_id = 'session-one';
  const init = { type: 'system', subtype: 'init', cwd: '/srv/app', session_id, uuid: 'first' };
  const line = (type, message, more = {}) => ({ type, message, session_id, ...more });
  const uses = (id, name, input, more?) =>
    line('assistant', { id, model: 'm', content: [{ type: 'tool_use', id, name, input }] }, more);
  const gets = (id, more?) =>
    line('user', { content: [{ type: 'tool_result', tool_use_id: id, content: 'x' }] }, more);
  const result = (more = {}) => ({ type: 'result', subtype: 'success', session_id, ...more });

  test.each([
    [{ is_error: true, result: 'API Error: 429' }, 'failed', 'error'],
    [{ subtype: 'error_max_turns', is_error: false }, 'stopped', 'turns'],
    [{ subtype: 'error_max_budget_usd' }, 'stopped', 'cost'],
    [{ subtype: 'error_during_execution', errors: ['No such session'] }, 'failed', 'crash'],
    [{ subtype: 'error_during_execution', terminal_reason: 'aborted_tools' }, 'stopped', 'interrupted'],
    [{ stop_reason: 'refusal' }, 'stopped', 'refusal'],
    [{ result: 'Done.' }, 'ok', undefined],
  ])('the result %j alone is %s', async (fields, outcome, how) => {
    const { end, run } = await read([result(fields)]);
    expect(end).toEqual([outcome, how, true]);
    expect(run.lacks).toContain('steps');
  });

  test('a result alone shows its denials, and draws nothing from the calls that it lacks', async () => {
    const permission_denials = [{ tool_name: 'Bash', tool_input: { command: 'git push' } }];
    const { calls, run } = await read([result({ permission_denials })]);
    expect([calls, run.observations]).toEqual([['run:git push refused'], undefined]);
  });

  test("a subagent's lines lie under its call, and background work ends with its notice", async () => {
    const inside = { parent_tool_use_id: 'task' };
    const { run, calls, end } = await read([
      init,
      uses('task', 'Task', { prompt: 'Look around', subagent_type: 'Explore' }),
      uses('build', 'Bash', { command: 'make' }),
      uses('read', 'Read', { file_path: '/srv/app/a.js' }, inside),
      gets('build', { tool_use_result: { backgroundTaskId: 'b1' } }),
      gets('read', inside),
      gets('task'),
      { ...init, subtype: 'task_notification', task_id: 'b1', status: 'failed', summary: 'exit code 2' },
      result(),
    ]);
    expect(calls).toEqual(['delegate:Explore ok', 'read:a.js ok', 'run:make failed']);
    const [task, inner] = run.steps.filter(({ call }) => call);
    expect([inner.parentId, end]).toEqual([task.id, ['ok', undefined, true]]);
  });

  test('only partial messages give a response its real count', async () => {
    const message = { id: 'm1', usage: { input_tokens: 9, output_tokens: 1 }, content: 'Hello' };
    const event = (event) => ({ type: 'stream_event', event, session_id });
    const usage = { inputTokens: 9, outputTokens: 1, isLowerBound: true };
    expect((await read([init, line('assistant', message)])).run.usage).toEqual(usage);
    const { run } = await read([
      init,
      event({ type: 'message_start', message }),
      line('assistant', message),
      event({ type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 40 } }),
    ]);
    expect(run.usage).toEqual({ inputTokens: 9, outputTokens: 40 });
  });

  test('totals run on within a process, and add up over a resumed one', async () => {
    const turn = (own, total) => [
      init,
      result({
        usage: { input_tokens: own },
        modelUsage: { m: { inputTokens: total } },
        total_cost_usd: total,
      }),
    ];
    const { run } = await read([...turn(10, 10), ...turn(20, 30), ...turn(40, 40)]);
    expect([run.usage.inputTokens, run.cost]).toEqual([70, 70]);
  });

  test('a stream that lost its start is incomplete', async () => {
    expect((await read([uses('a', 'Read', {}), gets('a'), result()])).report.complete).toBe(false);
  });
});

describe('Codex', () => {
  const start = [{ type: 'thread.started', thread_id: 'thread-one' }, { type: 'turn.started' }];
  const done = (input_tokens) => ({ type: 'turn.completed', usage: { input_tokens, output_tokens: 1 } });
  const item = (type, fields, stage = 'completed') => ({
    type: `item.${stage}`,
    item: { id: type, type, ...fields },
  });

  test('warnings and retries end nothing, and the counts are running totals', async () => {
    const { run, end } = await read([
      ...start,
      item('error', { message: 'Unknown model' }),
      { type: 'error', message: 'Reconnecting... 1/5 (status 503)' },
      { type: 'error', message: 'The stream was closed' },
      done(10),
      ...start,
      item('agent_message', { text: 'Done.' }),
      done(25),
    ]);
    expect([end, run.usage.inputTokens]).toEqual([['ok', undefined, true], 25]);
    expect(run.steps.filter(({ kind }) => kind === 'turn').map(({ status }) => status)).toEqual(['ok', 'ok']);
    expect(run.steps.find(({ event }) => event).event).toEqual({
      what: 'retry',
      httpStatus: 503,
      attempt: 1,
    });
  });

  test('each kind of call has its status', async () => {
    const { calls, end } = await read([
      ...start,
      item('command_execution', { command: 'git push', status: 'declined', exit_code: -1 }),
      item('mcp_tool_call', { server: 'db', tool: 'read', status: 'failed', error: { message: 'Down' } }),
      item('collab_tool_call', { tool: 'spawn_agent', prompt: 'Look', receiver_thread_ids: ['thread-two'] }),
      item('collab_tool_call', { tool: 'wait', agents_states: { 'thread-two': { status: 'errored' } } }),
      item('command_execution', { command: 'npm start' }, 'started'),
      done(1),
    ]);
    expect(calls).toEqual([
      'run:git push refused',
      'tool:mcp__db__read failed',
      'delegate: failed',
      'tool:wait ok',
      'run:npm start unfinished',
    ]);
    expect(end).toEqual(['ok', undefined, true]);
  });

  test('the working folder is not guessed from a bare name', async () => {
    const { calls } = await read([
      ...start,
      item('command_execution', { command: 'cat README.md', exit_code: 0 }),
      item('file_change', { changes: [{ path: '/srv/app/docs/README.md' }] }),
    ]);
    expect(calls[1]).toBe('edit:/srv/app/docs/README.md ok');
  });
});

describe('Gemini CLI', () => {
  const timestamp = '2026-03-15T09:00:00.000Z';
  const init = { type: 'init', timestamp, session_id: 'session-one', model: 'm' };
  const result = (more) => ({ type: 'result', timestamp, status: 'success', stats: {}, ...more });
  const sessionId = 'abcd1234-0000-4000-8000-000000000000';
  const header = { sessionId, projectHash: hash('sha256', '/srv/app'), startTime: timestamp };
  const message = (id, type, content, more = {}) => ({ id, timestamp, type, content, ...more });
  const call = (name, args, output, more = {}) => ({
    ...{ id: name, name, args, status: 'success', ...more },
    result: [{ functionResponse: { response: { output } } }],
  });
  const chat = (...toolCalls) => [
    message('1', 'user', 'Fix it'),
    message('2', 'gemini', '', { toolCalls }),
    message('3', 'gemini', 'Done.'),
  ];

  test.each([
    [[result({ status: 'error', error: { type: 'FatalTurnLimitedError' } })], 'stopped', 'turns'],
    [[result({ status: 'error', error: { type: 'FatalCancellationError' } })], 'stopped', 'interrupted'],
    [
      [{ type: 'error', timestamp, severity: 'warning', message: 'Loop detected' }, result({})],
      'failed',
      'crash',
    ],
    [[{ type: 'error', timestamp, severity: 'warning', message: 'Slow' }, result({})], 'ok', undefined],
  ])('a stream that ends with %j is %s', async (records, outcome, how) => {
    expect((await read([init, ...records])).end).toEqual([outcome, how, true]);
  });

  test('the JSON summary counts thinking as output', async () => {
    const stats = { models: { m: { tokens: { prompt: 9, candidates: 2, thoughts: 3 } } }, tools: {} };
    const { run, end } = await read([{ session_id: 'session-one', response: 'Done.', stats }]);
    expect([end[0], run.usage, run.lacks[0]]).toEqual(['ok', { inputTokens: 9, outputTokens: 5 }, 'steps']);
  });

  test('an older chat is one document, whose folder is known by its hash', async () => {
    const sent = 'Command: make\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 2\nSignal: (none)';
    const messages = chat(
      call('run_shell_command', { command: 'make' }, sent),
      call('read_file', { absolute_path: '/srv/app/src/a.js' }, 'Exit Code: 1'),
    );
    const { run, calls, end } = await read([{ ...header, messages }]);
    expect([calls, end]).toEqual([
      ['run:make failed', 'read:src/a.js ok'],
      ['ok', undefined, true],
    ]);
    expect(run.steps.find(({ call }) => call).call.exitCode).toBe(2);
  });

  test.each([
    ['Output: no\nExit Code: 3\nProcess Group PGID: 7\n\n<hook_context>Mind the rules</hook_context>', 3],
    ['<untrusted_context>\nOutput: yes\nProcess Group PGID: 7\n</untrusted_context>', 0],
    ['Output: cut short', undefined],
  ])('a command that returns %j has the exit code %s', async (sent, exitCode) => {
    const { run } = await read([header, ...chat(call('run_shell_command', { command: 'make' }, sent))]);
    expect(run.steps.find(({ call }) => call).call.exitCode).toBe(exitCode);
  });

  test('a rewind and a compaction take no step away, and add none twice', async () => {
    const messages = chat(call('glob', {}, ''));
    const summary = message('4', 'user', '<state_snapshot>So far</state_snapshot>');
    const { run } = await read([
      header,
      ...messages,
      { $set: { messages: [summary, ...messages] } },
      { $rewindTo: '1' },
    ]);
    expect(run.steps.map(({ key }) => key).join()).toBe('turn:1,model,search:,model,compaction,rollback');
  });

  test("a subagent's chat is read with its parent's, and lies under its call", async () => {
    const folder = folderWith({
      'session-2026-abcd1234.jsonl': jsonLines([
        header,
        ...chat(call('invoke_agent', {}, '', { agentId: 'agent-one' })),
      ]),
      [`${sessionId}/agent-one.jsonl`]: jsonLines([
        { ...header, sessionId: 'agent-one', kind: 'subagent' },
        ...chat(call('glob', {}, '')),
      ]),
    });
    const { runs } = await reportOf(`${folder}/session-2026-abcd1234.jsonl`);
    const [outer, inner] = runs[0].steps.filter(({ call }) => call);
    expect([runs.length, inner.parentId]).toEqual([1, outer.id]);
  });

  test('logged instructions are joined to their files, imports included', async () => {
    const sent = (path, text) =>
      `--- Context from: /srv/app/${path} ---\n${text}\n--- End of Context from: /srv/app/${path} ---`;
    const root =
      'Rules:\n<!-- Imported from: ./style.md -->\nUse tabs.\n<!-- End of import from: ./style.md -->';
    const found = `x\n\n--- Newly Discovered Project Context ---\n${sent('lib/GEMINI.md', 'Old rule.')}`;
    const instructions = folderWith({
      '.git/HEAD': '',
      'GEMINI.md': 'Rules:\n@./style.md\n',
      'style.md': 'Use tabs.\n',
      'lib/GEMINI.md': 'New rule.\n',
    });
    const context = message(
      '0',
      'user',
      `<session_context>\n- **Workspace Directories:**\n  - /srv/app\n${sent('GEMINI.md', root)}`,
    );
    const { run } = await read(
      [header, context, ...chat(call('read_file', { file_path: 'lib/a.js' }, found))],
      { instructions },
    );
    expect(run.session.loads.map(({ path, when, status }) => `${path} ${when} ${status}`)).toEqual([
      'GEMINI.md start same',
      'style.md start same',
      'lib/GEMINI.md later changed',
    ]);
    expect(run.session.disagreements.map(({ kind }) => kind)).toEqual(['changed']);
  });
});

describe('opencode', () => {
  const sessionID = 'ses_one';
  const events = (...parts) =>
    parts.map((part) =>
      part.name ? { type: 'error', sessionID, error: part } : { type: part.type, sessionID, part },
    );
  const [start, finish] = [{ type: 'step-start' }, { type: 'step-finish', reason: 'tool-calls' }];
  const tool = (tool, state) => ({
    type: 'tool',
    tool,
    callID: tool,
    state: { input: { command: 'make' }, ...state },
  });

  test('a rejected permission ends the run, which is whole', async () => {
    const error = 'The user rejected permission to use this specific tool call.';
    const { calls, end } = await read(events(start, tool('bash', { status: 'error', error }), finish));
    expect([calls, end]).toEqual([['run:make refused'], ['stopped', 'interrupted', true]]);
  });

  test('a call that an error cut short is no recovery from it', async () => {
    const aborted = tool('bash', { status: 'error', error: 'Tool execution aborted' });
    const { calls, end } = await read(events(start, { name: 'APIError' }, aborted));
    expect([calls, end]).toEqual([['run:make unfinished'], ['failed', 'error', true]]);
  });

  test('a malformed call and a command that was killed have failed', async () => {
    const parts = [
      tool('invalid', { status: 'completed' }),
      tool('bash', { status: 'completed', metadata: { exit: null } }),
    ];
    expect((await read(events(start, ...parts))).calls).toEqual(['tool:invalid failed', 'run:make failed']);
  });

  test.each([
    [15, 5],
    [13, 3],
  ])('with a total of %i, the output is %i', async (total, outputTokens) => {
    const tokens = { total, input: 10, output: 3, reasoning: 2 };
    expect((await read(events(start, { ...finish, tokens }))).run.usage).toEqual({
      inputTokens: 10,
      outputTokens,
    });
  });

  test("in an export, a compaction's summary is no answer, and its tokens count", async () => {
    const summary = [
      start,
      { type: 'text', text: 'So far' },
      { ...finish, reason: 'stop', cost: 2, tokens: { input: 7 } },
    ];
    const messages = [
      { info: { role: 'user' }, parts: [{ type: 'text', text: 'Fix it' }] },
      { info: { role: 'user' }, parts: [{ type: 'compaction' }] },
      { info: { role: 'assistant', summary: true }, parts: summary },
    ];
    const { run, end } = await read([{ info: { id: sessionID }, messages }]);
    expect([end, run.usage.inputTokens, run.cost]).toEqual([['stopped', 'cut-off', false], 7, 2]);
  });
});

test('in a Codex stream, a missing count makes a lower bound, and a new file of data needs no check', async () => {
  const changes = [{ path: 'results.json', kind: 'add' }];
  const { run } = await read([
    { type: 'thread.started', thread_id: 'thread-of-the-test' },
    { type: 'item.completed', item: { id: '1', type: 'file_change', changes, status: 'completed' } },
    { type: 'turn.completed', usage: { input_tokens: null, output_tokens: 5 } },
  ]);
  expect([run.usage.isLowerBound, run.changes.length, run.observations]).toEqual([true, 1, undefined]);
});
