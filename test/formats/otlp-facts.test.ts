import { describe, expect, test } from 'vitest';
import {
  AGENT,
  CHAT,
  exportOf,
  links,
  pairs,
  reportOfLines,
  reportOfSpans,
  runOfSpans,
  span,
  TOOL,
} from '../support/otlp.ts';

const agent = (attributes = {}, more = {}) =>
  span('agent', '', { at: [0, 99], attributes: { ...AGENT, ...attributes }, ...more });
const chat = (id, start, attributes = {}, { parent = 'agent', ...more } = {}) =>
  span(id, parent, { at: [start, start + 2], attributes: { ...CHAT, ...attributes }, ...more });
const tool = (name, start, attributes = {}, { parent = 'agent', ...more } = {}) =>
  span(name, parent, {
    at: [start, start + 5],
    attributes: { ...TOOL, 'gen_ai.tool.name': name, ...attributes },
    ...more,
  });
const ends = (reason) => ({ 'gen_ai.response.finish_reasons': reason });
const used = (input, output = 0) => ({
  'gen_ai.usage.input_tokens': input,
  'gen_ai.usage.output_tokens': output,
});
const event = (name, attributes) => ({ name, attributes: pairs(attributes) });
const logOf = (spanId, eventName, attributes, more = {}) => ({
  resourceLogs: [
    {
      scopeLogs: [
        { logRecords: [{ traceId: 'trace-1', spanId, eventName, attributes: pairs(attributes), ...more }] },
      ],
    },
  ],
});
const callsOf = ({ steps }) => steps.filter(({ kind }) => kind === 'call');
const PRIVATE = 'the Oslo warehouse shuts after the audit';

describe('how an agent ended', () => {
  const TOKENS = { how: 'limit', limit: 'tokens' };
  const TURNS = { how: 'limit', limit: 'turns' };

  test.each([
    [ends('length'), TOKENS],
    [ends('model_context_window_exceeded'), { how: 'limit', limit: 'context' }],
    [ends('refusal'), { how: 'refusal' }],
    [{ 'ai.response.finishReason': 'content-filter' }, { how: 'filtered' }],
    [{ 'gen_ai.completion.0.finish_reason': 'max_tokens' }, TOKENS],
    [{ 'output.value': '{"choices":[{"finish_reason": "length"}]}' }, TOKENS],
    [{ 'output.value': '{"incomplete_details":{"reason":"max_output_tokens"}}' }, TOKENS],
    [{ 'gcp.vertex.agent.llm_response': '{"finish_reason":"SAFETY"}' }, { how: 'filtered' }],
  ])('a last response with %j stops the run, and an earlier one does not', async (attributes, ending) => {
    const cut = chat('cut', 5, attributes);
    expect(await runOfSpans([agent(), cut])).toMatchObject({
      outcome: 'stopped',
      ending: { ...ending, stepId: 'cut' },
      diagnosis: { stepId: 'cut' },
    });
    expect((await runOfSpans([agent(), cut, chat('again', 9, ends('stop'))])).outcome).toBe('ok');
  });

  const asks = chat('asks', 1, ends('tool_calls'));
  test.each([
    ['an agent that says it ended on calls', [agent(ends('tool-calls')), asks, tool('find', 4)], TURNS],
    [
      "LangChain's stand-in for an answer",
      [
        agent({
          'output.value': '{"input":"Hi","output":"Agent stopped due to iteration limit or time limit."}',
        }),
        asks,
      ],
      TURNS,
    ],
    [
      'a limit that is thrown',
      [agent({ 'error.type': 'langgraph.errors.GraphRecursionError' }, { error: '' })],
      TURNS,
    ],
    ['a result that no response follows', [agent(), asks, tool('find', 4)], { how: 'unanswered' }],
  ])('%s is stopped', async (_, spans, ending) => {
    expect(await runOfSpans(spans)).toMatchObject({ outcome: 'stopped', ending });
  });

  test.each([
    ['an answer through a tool', [agent(), asks, tool('final_answer', 4)]],
    ["a tool's result as the answer", [agent({ final_result: 'Shipped' }), asks, tool('find', 4)]],
    ['a structured answer', [agent(), asks]],
    ['one request, traced alone', [chat('asks', 1, ends('tool_calls'), { parent: '' })]],
    [
      "a subagent's limit",
      [
        agent(),
        asks,
        tool('helper', 4, {}),
        chat('inner', 5, ends('length'), { parent: 'helper' }),
        chat('last', 20, ends('stop')),
      ],
    ],
    [
      'an embedding that fails afterwards',
      [
        agent(),
        chat('last', 1),
        chat('index', 5, { 'gen_ai.operation.name': 'embeddings' }, { error: 'busy' }),
      ],
    ],
    ['a retry', [agent(), chat('first', 1, {}, { error: 'busy' }), chat('second', 5)]],
  ])('%s is ok', async (_, spans) => {
    expect((await runOfSpans(spans)).outcome).toBe('ok');
  });

  test('a last model call that failed fails the run', async () => {
    expect(await runOfSpans([agent(), asks, chat('last', 9, {}, { error: '529 overloaded' })])).toMatchObject(
      {
        outcome: 'failed',
        diagnosis: { headline: 'The last request to the model failed: 529 overloaded', stepId: 'last' },
      },
    );
  });

  test('a span with a remote parent decides, unless the work began before it', async () => {
    const served = span('served', 'caller', { at: [5, 9], flags: 0x301, error: 'no' });
    expect(await reportOfSpans([served])).toMatchObject({ outcome: 'failed', complete: true });
    expect(await reportOfSpans([span('earlier', 'lost'), served])).toMatchObject({
      outcome: 'unknown',
      complete: false,
    });
  });
});

describe('a call', () => {
  const TAP = `${PRIVATE}\nnot ok 1 - rounds up\n  ---\n  error: 'expected 3, got 2'\n  ...\n# tests 1\n# pass 0\n# fail 1\n`;
  const returning = (result) => ({ 'gen_ai.tool.call.result': JSON.stringify(result) });
  const npmTest = { 'gen_ai.tool.call.arguments': '{"command":"npm test"}' };

  test.each([
    [{ content: [{ type: 'text', text: PRIVATE }], isError: true }, 'failed'],
    [{ content: [{ type: 'text', text: PRIVATE }], isError: false }, 'ok'],
    [{ exit_code: 2, stdout: PRIVATE }, 'failed'],
    [{ output: { exitCode: 0, stdout: PRIVATE } }, 'ok'],
    [{ result: { isError: true, content: [] } }, 'failed'],
    [{ type: 'tool', data: { content: PRIVATE, status: 'error' } }, 'failed'],
    [{ error: PRIVATE }, 'failed'],
    [{ error: null, data: { status: 'error', error: PRIVATE } }, 'ok'],
  ])('that returns %j is %s', async (result, status) => {
    const run = await runOfSpans([agent(), tool('find', 1, returning(result))]);
    expect(callsOf(run)).toMatchObject([{ status }]);
    expect(JSON.stringify(run)).not.toContain('Oslo');
  });

  test.each([
    ['returns', returning({ exitCode: 1, stdout: TAP }), {}],
    ['throws', {}, { error: `Exit code 1\n${TAP}` }],
  ])('shows only the diagnostics of the output that it %s', async (_, attributes, more) => {
    const run = await runOfSpans([agent(), tool('bash', 1, { ...npmTest, ...attributes }, more)]);
    expect(callsOf(run)).toMatchObject([
      {
        key: 'run:npm test',
        summary: 'npm test, exit code 1, 1 of 1 test failed',
        message: 'rounds up: expected 3, got 2',
        tests: { passed: 0, failed: 1 },
      },
    ]);
    expect(JSON.stringify(run)).not.toContain('Oslo');
  });

  test('that throws its output gives none of it away through the spans around it', async () => {
    const error = 'pin 4471\ncat: notes.txt: No such file or directory';
    const run = await runOfSpans([
      agent({}, { error: `ToolError: ${error}` }),
      tool('bash', 1, npmTest, { error }),
    ]);
    expect(run.diagnosis.headline).toContain('No such file or directory');
    expect(JSON.stringify(run)).not.toContain('4471');
  });

  test('that a framework, an MCP client and its server record is one, and fails with the server', async () => {
    const mcp = { 'gen_ai.tool.name': 'find', 'mcp.method.name': 'tools/call' };
    const run = await runOfSpans([
      agent(),
      tool('mcp__docs__find', 1),
      tool('client', 1, mcp, { parent: 'mcp__docs__find' }),
      span('POST', 'client'),
      tool('server', 1, mcp, { parent: 'POST', error: 'The index is closed' }),
    ]);
    expect(callsOf(run)).toMatchObject([
      { id: 'mcp__docs__find', status: 'failed', message: 'The index is closed' },
    ]);
  });

  test.each([
    [{}, { error: 'The index is closed for the night' }, 'The index is closed for the night'],
    [
      { ...npmTest, ...returning({ exitCode: 1, stdout: TAP.replace('got 2', 'but the total was 2') }) },
      {},
      'rounds up: expected 3, but the total was 2',
    ],
  ])('keeps its error though that is sent back to the model: %#', async (attributes, more, message) => {
    const response = more.error ?? JSON.parse(attributes['gen_ai.tool.call.result']);
    const history = JSON.stringify([{ role: 'tool', parts: [{ type: 'tool_call_response', response }] }]);
    const run = await runOfSpans([
      tool(more.error ? 'find' : 'bash', 1, attributes, more),
      chat('next', 9, { 'gen_ai.input.messages': history }),
      agent({ 'gen_ai.output.messages': history }),
    ]);
    expect(callsOf(run)).toMatchObject([{ message }]);
  });

  test('of another tool inside it is one more', async () => {
    expect(
      callsOf(await runOfSpans([agent(), tool('plan', 1), tool('find', 2, {}, { parent: 'plan' })])),
    ).toHaveLength(2);
  });
});

test("Claude Code's spans give its calls, their ends and its tokens", async () => {
  const own = (name, id, parent, start, attributes = {}) =>
    span(`claude_code.${name}`, parent, { spanId: id, at: [start, start + 1], attributes });
  const run = await runOfSpans([
    own('interaction', 'turn', '', 0, { user_prompt: PRIVATE }),
    own('tool', 'test', 'turn', 1, { tool_name: 'Bash', full_command: 'npm test' }),
    own('tool.blocked_on_user', 'allowed', 'test', 1, { decision: 'accept' }),
    own('tool.execution', 'ran', 'test', 2, { success: 'false', error: `Exit code 2\n${PRIVATE}` }),
    own('tool', 'write', 'turn', 4, { tool_name: 'Write', file_path: 'a.js' }),
    own('tool.blocked_on_user', 'denied', 'write', 4, { decision: 'reject' }),
    own('llm_request', 'last', 'turn', 6, {
      input_tokens: 900,
      output_tokens: 7,
      cache_read_tokens: 100,
      stop_reason: 'end_turn',
    }),
  ]);
  expect(callsOf(run)).toMatchObject([
    { name: 'Bash', status: 'failed', summary: 'npm test, exit code 2' },
    { name: 'Write', status: 'refused', files: ['a.js'] },
  ]);
  expect(run).toMatchObject({
    outcome: 'ok',
    usage: { inputTokens: 1000, outputTokens: 7, cacheReadTokens: 100 },
  });
  expect(JSON.stringify(run)).not.toContain('Oslo');
});

test("Codex's spans give its calls, their ends and a failed request", async () => {
  const logged = (name, fields) => [event('event otel/src/events.rs:1', { 'event.name': name, ...fields })];
  const call = (id, start, aborted = 'false') =>
    span(id, 'turn', {
      at: [start, start + 1],
      attributes: { tool_name: 'apply_patch', call_id: id, aborted },
    });
  const run = await runOfSpans([
    span('session_task.turn', '', {
      spanId: 'turn',
      attributes: { 'codex.turn.token_usage.input_tokens': 40 },
    }),
    call('good', 1),
    call('bad', 2),
    span('dispatch', 'bad', { events: logged('codex.tool_result', { success: 'false' }) }),
    call('aborted', 3, 'true'),
    span('try_run_sampling_request', 'turn', { spanId: 'request', at: [6, 8] }),
    span('stream_request', 'request', {
      events: logged('codex.api_request', { 'http.response.status_code': 429 }),
    }),
  ]);
  expect(callsOf(run).map(({ status }) => status)).toEqual(['ok', 'failed', 'unfinished']);
  expect(run).toMatchObject({
    outcome: 'failed',
    diagnosis: { message: 'HTTP 429' },
    usage: { inputTokens: 40 },
  });
});

describe('tokens', () => {
  const cached = (input, read) => ({ ...used(input), 'gen_ai.usage.cache_read_input_tokens': read });
  const id = { 'gen_ai.response.id': 'response-1' };
  const embedding = { 'gen_ai.operation.name': 'embeddings', ...used(3) };

  test.each([
    ['a cache inside the input', [agent(), chat('a', 1, cached(500, 400))], 500],
    [
      'a cache beside it, on all calls of that exporter',
      [agent(), chat('a', 1, cached(5, 400)), chat('b', 5, cached(500, 400))],
      1305,
    ],
    ['an embedding below an agent that has its own', [agent(used(700)), chat('e', 1, embedding)], 703],
    [
      'a subagent below an agent that has its own',
      [agent(used(700)), tool('ask', 1), chat('a', 2, used(30), { parent: 'ask' })],
      730,
    ],
    [
      'a wrapper that only repeats what is below its tool',
      [agent(used(30)), tool('ask', 1), chat('a', 2, used(30), { parent: 'ask' })],
      30,
    ],
    ['a response that only its wrapper counts', [agent(used(90)), chat('a', 1, used(40)), chat('b', 5)], 90],
    [
      'one response in two spans',
      [agent(), chat('a', 1, { ...used(60), ...id }), chat('b', 1, { ...used(60), ...id })],
      60,
    ],
    [
      'one id on two responses',
      [agent(), ...[1, 5].map((at) => chat(`c${at}`, at, { ...used(60), ...id }, { name: 'chat' }))],
      120,
    ],
    ['two equal calls at once', [agent(), chat('a', 1, used(60)), chat('b', 1, used(60))], 120],
  ])('count once and in full with %s', async (_, spans, inputTokens) => {
    const { usage, steps } = await runOfSpans(spans);
    expect([usage.inputTokens, usage.isLowerBound]).toEqual([inputTokens, undefined]);
    expect(steps.reduce((sum, step) => sum + (step.usage?.inputTokens ?? 0), 0)).toBe(inputTokens);
  });

  test('count once when two instrumentations record one call and no id', async () => {
    const scopeSpans = [
      { scope: { name: 'framework' }, spans: [agent(), chat('a', 1, used(60, 4))] },
      { scope: { name: 'client' }, spans: [chat('b', 1, used(60, 4))] },
    ];
    const [run] = (await reportOfLines([{ resourceSpans: [{ scopeSpans }] }])).runs;
    expect([run.usage.inputTokens, run.steps[0].span.modelCalls]).toEqual([60, 1]);
  });

  test.each([
    ['a response has no count', chat('b', 5)],
    ['a span is lost', span('orphan', 'lost')],
  ])('are a lower bound when %s', async (_, other) => {
    const { usage } = await runOfSpans([agent(), chat('a', 1, used(40)), other]);
    expect(usage).toEqual({ inputTokens: 40, outputTokens: 0, isLowerBound: true });
  });

  test('have a cost only if every response has one', async () => {
    const paid = (name, start) => chat(name, start, { ...used(9), 'gen_ai.usage.cost': '0.25' });
    expect((await runOfSpans([agent(), paid('a', 1), paid('b', 5)])).cost).toBe(0.5);
    expect((await runOfSpans([agent(), paid('a', 1), chat('b', 5, used(9))])).cost).toBeUndefined();
  });
});

describe('log records and events', () => {
  test.each(['before', 'after'])('an exception that is logged %s its span joins it', async (order) => {
    const records = [
      exportOf([agent({}, { error: '' })]),
      logOf('agent', '', { 'exception.message': 'The budget is spent' }),
    ];
    const report = await reportOfLines(order === 'before' ? records.reverse() : records);
    expect(report).toMatchObject({
      complete: true,
      diagnosis: { headline: 'agent failed: The budget is spent' },
    });
  });

  test('an evaluation is shown without its reasons', async () => {
    const result = {
      'gen_ai.evaluation.name': 'tone',
      'gen_ai.evaluation.score.value': 2,
      'gen_ai.evaluation.score.label': 'curt',
      'gen_ai.evaluation.explanation': PRIVATE,
    };
    const spans = [agent({}, { events: [event('gen_ai.evaluation.result', result)] }), chat('a', 1)];
    const [run] = (await reportOfLines([exportOf(spans), logOf('a', 'gen_ai.evaluation.result', result)]))
      .runs;
    const shown = [run, ...run.steps].map(({ evidence }) =>
      evidence
        .filter(({ title }) => title === 'Evaluation')
        .map(({ facts }) => facts.map(({ value }) => value).join(' ')),
    );
    expect(shown).toEqual([['tone 2 curt', 'tone 2 curt'], ['tone 2 curt'], ['tone 2 curt']]);
    expect(JSON.stringify(run)).not.toContain('Oslo');
  });

  const failing = (attributes, more = {}) =>
    agent(attributes, { error: `Cannot parse: ${PRIVATE}`, ...more });
  const resource = { attributes: pairs({ 'process.command_line': `ask "${PRIVATE}"` }) };
  test.each([
    ['an unknown attribute', [exportOf([failing({ 'app.note': PRIVATE })])]],
    ['an unknown event', [exportOf([failing({}, { events: [event('lookup', { terms: PRIVATE })] })])]],
    ['a log body', [exportOf([failing({})]), logOf('agent', '', {}, { body: { stringValue: PRIVATE } })]],
    ['a resource', [{ resourceSpans: [{ resource, scopeSpans: [{ spans: [failing({})] }] }] }]],
    ['an answer', [exportOf([failing({}), chat('a', 1, { 'gen_ai.completion.0.content': PRIVATE })])]],
  ])('an error that quotes %s is masked', async (_, records) => {
    const [run] = (await reportOfLines(records)).runs;
    expect(run.diagnosis.message).toMatch(/^Cannot parse: \[redacted:/);
    expect(JSON.stringify(run)).not.toContain('Oslo');
  });

  test('a stack trace does not mask the error that it repeats', async () => {
    const message = 'The upstream server closed the connection';
    const events = [
      event('exception', { 'exception.message': message, 'exception.stacktrace': `Error: ${message}` }),
    ];
    expect((await runOfSpans([agent({}, { error: '', events })])).diagnosis.message).toBe(message);
  });
});

test('hex ids match in any letter case, and base64 ones do not', async () => {
  const [hex, base64] = ['00ab00ab00ab00ab', 'q6urq6urq6s='];
  const run = await runOfSpans([
    span(hex),
    span('a', hex.toUpperCase()),
    span(base64),
    span('b', base64.toUpperCase()),
  ]);
  expect(links(run)).toEqual([hex, `${hex}>a`, 'b', base64]);
});

test('create_agent does not title a run', async () => {
  const created = span('create', '', {
    attributes: { 'gen_ai.operation.name': 'create_agent', 'gen_ai.agent.name': 'spare' },
  });
  expect((await runOfSpans([created, agent({ 'gen_ai.agent.name': 'planner' })])).title).toBe('planner');
});
