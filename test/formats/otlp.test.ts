import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fixture, folderWith } from '../support/files.ts';
import { exportOf, links, pairs, reportOfLines, reportOfSpans, span, TOOL } from '../support/otlp.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

test('a failed story has its calls, its cause and its tokens', async () => {
  const [run] = (await reportOf(fixture('otlp', 'release-notes-fails'))).runs;
  expect(run).toMatchObject({
    title: 'release-writer',
    producer: { name: 'release-bot', version: '1.4.0' },
    duration: 6404,
    usage: { inputTokens: 2116, outputTokens: 258 },
    diagnosis: {
      finding: 'invoke_agent release-writer failed with PermissionError in the tool call publish_release',
      message: '403 Forbidden: the token may not write releases',
      stepId: run.steps[5].id,
    },
  });
  expect(run.steps.map(({ kind, type, status, summary }) => [type ?? kind, status, summary])).toEqual([
    ['span', 'failed', 'PermissionError, 2 model calls, 3 tool calls'],
    ['model', 'ok', '812 tokens in, 46 out'],
    ['call', 'failed', 'TimeoutError'],
    ['call', 'ok', undefined],
    ['model', 'ok', '1,304 tokens in, 212 out'],
    ['call', 'failed', 'PermissionError'],
    ['span', 'ok', 'HTTP 403'],
  ]);
  expect(run.steps[1]).toMatchObject({ start: 1_777_456_800_012.5, duration: 1407.75 });
});

describe('reading', () => {
  test("takes Tempo's keys, an array, enum names, numeric times and an empty parent", async () => {
    const root = span('root', '', {
      startTimeUnixNano: 1_777_456_800e9,
      endTimeUnixNano: 1_777_456_802e9,
      status: { code: 'STATUS_CODE_ERROR' },
    });
    const document = { batches: [{ resource: {}, instrumentationLibrarySpans: [{ spans: [root] }] }] };
    expect(await reportOfFiles({ 'spans.json': [document] })).toMatchObject({
      complete: true,
      runs: [{ id: 'trace-1', duration: 2000, diagnosis: { finding: 'root failed' } }],
    });
  });

  test.each(['trace', 'result'])('takes an export that a query API wraps in %s', async (key) => {
    const answer = { [key]: exportOf([span('root')]), metrics: {} };
    expect(await reportOfLines([answer])).toMatchObject({ complete: true, runs: [{ id: 'trace-1' }] });
  });

  test('a trace that Tempo calls partial is incomplete', async () => {
    const report = await reportOfLines([{ trace: exportOf([span('root')]), status: 'PARTIAL' }]);
    expect(report).toMatchObject({ complete: false, sources: [{ problems: [{ code: 'torn-record' }] }] });
  });

  test('an invalid span costs that span only, and logs and metrics are counted', async () => {
    const spans = [span('bad', 'root', { spanId: undefined }), span('root')];
    const resourceLogs = [{ scopeLogs: [{ logRecords: [{ body: { stringValue: 'started' } }] }] }];
    const report = await reportOfLines([{ resourceLogs }, exportOf(spans), { resourceMetrics: [] }, {}]);
    expect(links(report.runs[0])).toEqual(['root']);
    expect(report.sources[0]).toMatchObject({
      records: 1,
      damaged: 1,
      unknownKinds: [
        { name: 'resourceLogs', count: 1 },
        { name: 'resourceMetrics', count: 1 },
      ],
    });
  });

  test.each([
    ['Jaeger JSON', { data: [{ traceID: 'a', spans: [] }] }],
    ["an OpenTelemetry SDK's console output", { context: { trace_id: 'a', span_id: 'b' }, start_time: '' }],
  ])('names %s', async (name, record) => {
    const path = join(folderWith({ 'spans.json': record }), 'spans.json');
    await expect(reportOf(path)).rejects.toThrow(`This is ${name}, not OTLP/JSON;`);
  });
});

describe('the tree', () => {
  test('is the same in any order of spans and files', async () => {
    const { runs } = await reportOfFiles({
      'a.json': exportOf([span('late', 'root', { at: [5, 6] }), span('leaf', 'soon')]),
      'b.json': exportOf([span('root'), span('soon', 'root', { at: [1, 9] })]),
    });
    expect(runs.map(links)).toEqual([['root', 'root>soon', 'soon>leaf', 'root>late']]);
  });

  test('flags missing parents and cycles, with one problem for each kind', async () => {
    const report = await reportOfSpans([
      span('a', 'lost'),
      span('b', 'lost'),
      span('c', 'd'),
      span('d', 'c'),
    ]);
    expect(report).toMatchObject({ outcome: 'unknown', complete: false });
    expect(report.runs[0].steps.map(({ id, warning }) => [id, warning])).toEqual([
      ['a', 'parent span missing'],
      ['b', 'parent span missing'],
      ['c', 'its own ancestor'],
      ['d', undefined],
    ]);
    expect(report.sources[0].problems.map(({ message }) => message)).toEqual([
      'Found 2 spans whose parent is missing: it was not exported, or had not ended.',
      'A cycle of parents was cut at 1 span.',
    ]);
  });

  test('a span id is no card number, even if its digits would pass for one', async () => {
    const id = '4242424242424242';
    const { runs, redaction } = await reportOfSpans([span('a', '', { spanId: id }), span('b', id)]);
    expect([runs[0].steps[0].id, runs[0].steps[1].parentId, redaction.masked]).toEqual([id, id, []]);
  });

  test('a repeat is no loss, but a reused id is', async () => {
    const [source] = (await reportOfSpans([span('a'), span('a'), span('a', '', { at: [3, 4] })])).sources;
    expect(source.notes).toEqual(['Left out 1 span that had been read already.']);
    expect(source.problems.map(({ code }) => code)).toEqual(['reused-id']);
  });

  test('may be 20,000 deep', async () => {
    const spans = Array.from({ length: 20_000 }, (_, n) =>
      span(`s${n}`, n ? `s${n - 1}` : '', { error: 'no' }),
    );
    expect((await reportOfSpans(spans)).runs[0].diagnosis.stepId).toBe('s19999');
  });

  test('counts a model call and its usage on the innermost span', async () => {
    const attributes = { 'gen_ai.request.model': 'small', 'gen_ai.usage.prompt_tokens': 70 };
    const spans = [span('a', '', { attributes }), span('b', 'a'), span('c', 'b', { attributes })];
    const [run] = (await reportOfSpans(spans)).runs;
    const usage = { inputTokens: 70, outputTokens: 0 };
    expect([run, ...run.steps].map((each) => each.usage)).toEqual([usage, undefined, undefined, usage]);
    expect(run.steps.map(({ type }) => type)).toEqual([undefined, undefined, 'model']);
  });

  test("moves a method's package path from its name to its facts", async () => {
    const [step] = (await reportOfSpans([span('app.server.queue.Queue.close')])).runs[0].steps;
    expect(step.name).toBe('Queue.close');
    expect(step.evidence[0].facts).toEqual([{ label: 'Full name', value: 'app.server.queue.Queue.close' }]);
  });
});

describe('the verdict', () => {
  test('is ok when the root is, whatever it met on the way', async () => {
    const events = [{ name: 'exception', attributes: pairs({ 'exception.type': 'QueueEmpty' }) }];
    const report = await reportOfSpans([
      span('root', '', { events }),
      span('try', 'root', { error: 'busy' }),
    ]);
    expect(report.outcome).toBe('ok');
    expect(report.runs[0].steps.map(({ status }) => status)).toEqual(['ok', 'failed']);
  });

  test('does not blame an error that the agent got past', async () => {
    const { runs } = await reportOfSpans([
      span('root', '', { error: 'too many turns' }),
      span('first', 'root', { at: [1, 2], attributes: TOOL, error: 'busy' }),
      span('second', 'root', { at: [3, 4], attributes: TOOL }),
    ]);
    expect(runs[0].diagnosis).toMatchObject({ headline: 'root failed: too many turns', stepId: 'root' });
  });

  test('is unknown without a root, and points to the last error', async () => {
    const [run] = (await reportOfSpans([span('fetch', 'lost', { error: 'busy' })])).runs;
    expect([run.outcome, run.diagnosis.headline]).toEqual([
      'unknown',
      'The trace has no root span, and fetch failed: busy',
    ]);
  });
});

describe('an end that the root does not report', () => {
  const sdk = (operation, reason?) => ({
    'ai.operationId': `ai.${operation}`,
    ...(reason && { 'ai.response.finishReason': reason }),
  });
  const stream = (reason?, parent = '', more = {}) =>
    span('stream', parent, { attributes: { ...sdk('streamText', reason), ...more } });
  const request = (name, start, reason?, error?, parent = 'stream') =>
    span(name, parent, { at: [start, start + 1], attributes: sdk('streamText.doStream', reason), error });
  const asksForTools = request('first', 1, 'tool-calls');
  const FAILED = ['failed', 'stream failed in the model call last.'];
  const CUT_OFF = ['stopped', 'stream ended before the model finished.'];
  const OK = ['ok', undefined];
  const interrupt = '["Refund the merger fee?"]\n\nGraphInterrupt: ["Refund the merger fee?"]';
  const paused = [
    span('root'),
    span('tools', 'root', { at: [1, 3], error: interrupt }),
    span('refund', 'tools', { at: [2, 3], error: interrupt }),
  ];

  test.each([
    ['an error in a stream', [stream('error'), request('last', 1, 'error')], FAILED],
    ['the same in a request', [span('POST'), stream('error', 'POST'), request('last', 1, 'error')], FAILED],
    [
      'the same with a second convention',
      [stream('error', '', { 'openinference.span.kind': 'AGENT' }), request('last', 1, 'error')],
      FAILED,
    ],
    [
      'a later request that fails',
      [stream('other'), asksForTools, request('last', 3, undefined, 'no key')],
      ['failed', 'stream failed in the model call last: no key'],
    ],
    ['a finish that only the request records', [stream(), request('last', 1, 'stop')], OK],
    ['a retry', [stream('stop'), request('first', 1, undefined, 'busy'), request('last', 3, 'stop')], OK],
    [
      'a fallback',
      [
        span('POST'),
        stream('error', 'POST'),
        request('a', 1, 'error'),
        request('b', 9, 'stop', undefined, 'POST'),
      ],
      OK,
    ],
    ['an abort', [stream()], CUT_OFF],
    ['an abort after a tool', [stream('unknown'), asksForTools], CUT_OFF],
    [
      'a limit on steps',
      [stream('tool-calls'), asksForTools],
      ['stopped', 'The turn limit was reached before the model answered.'],
    ],
    ['an interrupt', paused, ['stopped', 'The graph paused at an interrupt in refund.']],
    [
      'an interrupt that is resumed',
      [
        ...paused,
        span('tools', 'root', { spanId: 'b', at: [5, 7] }),
        span('refund', 'b', { spanId: 'c', at: [6, 7] }),
      ],
      OK,
    ],
  ])('%s', async (_, spans, expected) => {
    const [run] = (await reportOfSpans(spans)).runs;
    expect([run.outcome, run.diagnosis?.headline]).toEqual(expected);
    expect(JSON.stringify(run)).not.toContain('merger');
  });

  test("LangGraph's handoff is no error, and an error loses its stack", async () => {
    const { runs } = await reportOfSpans([
      span('root', '', { error: 'RangeError: busy\n    at run (/a.js:1:1)' }),
      span('handoff', 'root', { error: '\n\nParentCommand\n    at run (/a.js:1:1)' }),
    ]);
    expect(runs[0].steps).toMatchObject([{ message: 'RangeError: busy' }, { status: 'ok' }]);
  });
});

test('of spans that start together, the one that ended first comes first', async () => {
  const spans = [span('root'), span('a', 'root', { at: [1, 9] }), span('b', 'root', { at: [1, 1.5] })];
  expect(links((await reportOfSpans(spans)).runs[0])).toEqual(['root', 'root>b', 'root>a']);
});

describe("a framework's own attributes", () => {
  const ARGUMENTS = '{"terms":["quiet merger"]}';
  const event = (name, attributes) => [{ name, attributes: pairs(attributes) }];
  const stepOf = async (more) =>
    (await reportOfSpans([span('root'), span('inner', 'root', more)])).runs[0].steps[1];

  test.each([
    [
      'AI SDK',
      { 'ai.operationId': 'ai.toolCall', 'ai.toolCall.name': 'find', 'ai.toolCall.args': ARGUMENTS },
    ],
    [
      'OpenLLMetry',
      { 'traceloop.span.kind': 'tool', 'traceloop.entity.name': 'find', 'traceloop.entity.input': ARGUMENTS },
    ],
    ['Pydantic AI', { 'gen_ai.tool.name': 'find', tool_arguments: ARGUMENTS }],
    [
      'Strands',
      { ...TOOL, 'gen_ai.tool.name': 'find' },
      event('gen_ai.tool.message', { role: 'tool', content: ARGUMENTS }),
    ],
  ])(
    'a tool of %s is a call, whose error does not give its arguments away',
    async (_, attributes, events = []) => {
      expect(await stepOf({ attributes, events, error: 'No match for quiet merger' })).toMatchObject({
        kind: 'call',
        name: 'find',
        message: 'No match for [input]',
      });
    },
  );

  test.each([
    { events: event('gen_ai.user.message', { content: '[{"text":"Summarise the merger memo"}]' }) },
    { attributes: { 'pydantic_ai.all_messages': '[{"parts":[{"content":"Summarise the merger memo"}]}]' } },
  ])('an error that quotes the prompt in %j is masked', async (more) => {
    const { message } = await stepOf({ ...more, error: 'Refused: Summarise the merger memo' });
    expect(message).toBe('Refused: [redacted:prompt#1]');
  });

  test.each([
    [{ ...TOOL, 'gen_ai.tool.status': 'error' }, 'failed'],
    [{ ...TOOL, 'gen_ai.tool.status': 'success' }, 'ok'],
    [{ ...TOOL, 'error.type': 'MCP_TOOL_ERROR' }, 'failed'],
    [{ 'ai.operationId': 'ai.streamText.doStream', 'ai.response.finishReason': 'error' }, 'failed'],
    [{ 'http.response.status_code': 404, 'error.type': '404' }, 'ok'],
  ])('with no error status, %j is %s', async (attributes, status) => {
    expect((await stepOf({ attributes })).status).toBe(status);
  });

  test.each([
    ['Summarise the merger memo.task', 'task'],
    ['summarise.task', 'summarise.task'],
  ])('a task named %j is shown as %j', async (name, shown) => {
    const report = await reportOfSpans([span('root', undefined, { name })]);
    expect(report.runs[0].steps[0].name).toBe(shown);
    expect(JSON.stringify(report)).not.toContain('merger');
  });

  test("ADK's span after parallel calls is not one more call", async () => {
    const { kind } = await stepOf({ attributes: { ...TOOL, 'gen_ai.tool.name': '(merged tools)' } });
    expect(kind).toBe('span');
  });

  test('a streamed call of OpenLLMetry is a model call without its usage', async () => {
    expect((await stepOf({ attributes: { 'llm.request.type': 'chat' } })).type).toBe('model');
  });

  test("an AI SDK run is named by its function, and counts an embedding's tokens once", async () => {
    const embedding = (id) => ({ attributes: { 'ai.operationId': id, 'ai.usage.tokens': 7 } });
    const attributes = { 'ai.operationId': 'ai.generateText', 'ai.telemetry.functionId': 'triage' };
    const { runs } = await reportOfSpans([
      span('root', undefined, { attributes }),
      span('outer', 'root', embedding('ai.embed')),
      span('inner', 'outer', embedding('ai.embed.doEmbed')),
    ]);
    expect(runs).toMatchObject([{ title: 'triage', usage: { inputTokens: 7, outputTokens: 0 } }]);
  });
});

describe('privacy', () => {
  const attributes = {
    'openinference.span.kind': 'LLM',
    'session.id': 'quiet-harbour',
    'http.request.header.x-api-key': 'plum-orchard-4471',
    'llm.input_messages.1.message.role': 'tool',
    'llm.input_messages.1.message.content': 'the upstream server is unreachable',
    'llm.input_messages.0.message.role': 'user',
    'llm.input_messages.0.message.content': 'Summarise the merger memo for me',
  };
  const error =
    'plum-orchard-4471 sent "Summarise the merger memo for me": the upstream server is unreachable';
  const events = [{ name: 'exception', attributes: pairs({ 'exception.stacktrace': 'at hiddenFrame' }) }];
  const spans = [span('a', '', { name: 'GET /sessions/quiet-harbour', attributes, error, events })];

  test('hidden ids, secrets and prompts are masked where they are quoted', async () => {
    const [step] = (await reportOfSpans(spans)).runs[0].steps;
    expect(step.name).toMatch(/^GET \/sessions\/sha256:[\da-f]{12}$/);
    expect(step.message).toBe('[redacted:secret#1] sent "[redacted:prompt#1]": [redacted:quote#1]');
    expect(step.evidence.filter(({ type }) => type === 'withheld').map(({ title }) => title)).toEqual([
      'Input messages',
      'Other attributes',
    ]);
  });

  test('content on request is the known attributes and no others', async () => {
    const report = await reportOfSpans(spans, { includeContent: true });
    const [messages, others] = report.runs[0].steps[0].evidence.slice(-2);
    expect(JSON.parse(messages.text).map(({ role }) => role)).toEqual(['user', 'tool']);
    expect(others.shape).toBe('3 attributes');
    expect(JSON.stringify(report)).not.toMatch(/hiddenFrame|quiet-harbour|plum-orchard/);
  });

  test('a key holds no id from a name', async () => {
    const [run] = (await reportOfSpans([span('GET /v1/tasks/42/runs/0b7f3c1e-55ab')])).runs;
    expect(run.steps[0].key).toBe('span:GET /v1/tasks/*/runs/*');
  });
});

test("an error that quotes a tool's arguments is masked, also in the spans around it", async () => {
  const error = 'No match for quiet merger';
  const attributes = { ...TOOL, 'gen_ai.tool.call.arguments': '{"terms":["quiet merger"]}' };
  const report = await reportOfSpans([
    span('root', undefined, { error: 'Gave up on quiet merger' }),
    span('step', 'root', { error }),
    span('search', 'step', { error, attributes }),
  ]);
  expect(report.runs[0].diagnosis.message).toBe('No match for [input]');
  expect(JSON.stringify(report)).not.toContain('merger');
});

test.each(['system_prompt', 'llm.prompts.0'])(
  'an error that quotes the unknown attribute %s is masked',
  async (key) => {
    const prompt = 'Summarise the quiet merger plan';
    const report = await reportOfSpans([
      span('root', undefined, { error: `Refused: ${prompt}`, attributes: { [key]: prompt } }),
    ]);
    expect(report.runs[0].diagnosis.message).toBe('Refused: [redacted:prompt#1]');
  },
);

test("a count of no tokens does not hide its wrapper's", async () => {
  const used = (tokens) => ({ attributes: { 'gen_ai.usage.input_tokens': tokens } });
  const [run] = (await reportOfSpans([span('root', undefined, used(9)), span('inner', 'root', used(0))]))
    .runs;
  expect(run.usage).toEqual({ inputTokens: 9, outputTokens: 0 });
});

test('a row leaves out a bare Error and a count of no tokens', async () => {
  const attributes = { 'error.type': 'Error', 'gen_ai.usage.input_tokens': 0 };
  const [run] = (await reportOfSpans([span('root', undefined, { error: 'refused', attributes })])).runs;
  expect(run.steps[0].summary).toBeUndefined();
});

test('a service with no name of its own is not named as the producer', async () => {
  const resource = { attributes: pairs({ 'service.name': 'unknown_service:node' }) };
  const report = await reportOfLines([
    { resourceSpans: [{ resource, scopeSpans: [{ spans: [span('root')] }] }] },
  ]);
  expect(report.runs[0].producer).toEqual({ name: 'OpenTelemetry' });
});

test.each([
  { 'output.value': 'It shipped.\nOn Monday.' },
  {
    'llm.output_messages.0.message.role': 'assistant',
    'llm.output_messages.0.message.content': 'It shipped.',
  },
  {
    'gen_ai.output.messages': JSON.stringify([
      {
        role: 'assistant',
        parts: [
          { type: 'reasoning', content: 'Hm.' },
          { type: 'text', content: 'It shipped.' },
        ],
      },
    ]),
  },
])("with content, a model call's row shows the first line of %j", async (answer) => {
  const spans = [span('chat', undefined, { attributes: { 'gen_ai.operation.name': 'chat', ...answer } })];
  expect((await reportOfSpans(spans, { includeContent: true })).runs[0].steps[0].summary).toBe('It shipped.');
  expect(JSON.stringify(await reportOfSpans(spans))).not.toContain('shipped');
});
