import { describe, expect, test } from 'vitest';
import { codex } from '../../src/formats/codex/index.ts';
import { SourceLog } from '../../src/input/source-log.ts';
import { Intake } from '../../src/redact/intake.ts';
import {
  agentsMessage,
  agentsState,
  call,
  callsOf,
  CHILD_ID,
  completed,
  CWD,
  event,
  exited,
  item,
  message,
  meta,
  prompt,
  reportOfRollout,
  reportOfTurn,
  result,
  rollout,
  ROOT_ID,
  shell,
  started,
  total,
} from '../support/codex.ts';
import { jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';

const codesOf = (report) => report.sources.flatMap((source) => source.problems).map(({ code }) => code);
const usage = (inputTokens, outputTokens) => ({ inputTokens, outputTokens });

function outlineOf({ steps }) {
  const paths = new Map();
  for (const { id, parentId, name } of steps)
    paths.set(id, parentId ? `${paths.get(parentId)} > ${name}` : name);
  return [...paths.values()];
}

function reducerWith(records) {
  const reducer = codex.createReducer(new Intake({}));
  const source = new SourceLog('rollout.jsonl');
  const push = (record) => reducer.push(record, source, source.records + 1);
  records.forEach(push);
  return { push, finish: () => reducer.finish().runs[0] };
}

describe('how a run ended', () => {
  test('a turn that completes with an error has failed', async () => {
    const error = { message: 'Too many requests', codex_error_info: { http_failed: { status: 429 } } };
    const report = await reportOfRollout([meta(), started(), completed({ error })]);
    expect([report.outcome, report.complete, report.diagnosis.headline]).toEqual([
      'failed',
      true,
      'The last request to the model failed: Too many requests',
    ]);
  });

  test("a provider's error body is reduced to its sentence", async () => {
    const body = JSON.stringify({
      error: { type: 'invalid_request', code: 'too_long', message: 'Too long' },
    });
    const report = await reportOfRollout([meta(), started(), completed({ error: { message: body } })]);
    expect(report.diagnosis.headline).toBe('The last request to the model failed: Too long (too_long)');
  });

  const unanswered = 'The last turn ended without an answer, and no error was recorded.';
  test.each([
    ['a prompt', prompt('Go'), 'stopped', unanswered],
    [
      'a result',
      [message('assistant', 'Looking'), shell('a', 'ls'), result('a', exited(0))],
      'stopped',
      unanswered,
    ],
    ['an answer', [...prompt('Go'), message('assistant', 'A plan')], 'ok', undefined],
    ['an empty answer', [...prompt('Go'), message('assistant', '')], 'ok', undefined],
    ['a compaction alone', [{ type: 'compacted', payload: {} }], 'ok', undefined],
  ])('a turn that completes with no last message after %s', async (_, records, outcome, headline) => {
    const report = await reportOfRollout([
      meta(),
      started(),
      ...records,
      completed({ last_agent_message: null }),
    ]);
    expect([report.outcome, report.complete, report.diagnosis?.headline]).toEqual([outcome, true, headline]);
  });

  test('a command killed by an interrupt is no failure', async () => {
    const report = await reportOfRollout([
      meta(),
      started(),
      shell('a', 'sleep 99'),
      event('turn_aborted', { reason: 'interrupted' }),
      event('exec_command_end', { call_id: 'a', exit_code: 137 }),
      result('a', exited(137)),
    ]);
    expect([report.outcome, report.complete, report.diagnosis.headline]).toEqual([
      'stopped',
      true,
      'The user interrupted the last turn during exec_command.',
    ]);
    expect(report.runs[0].steps.map((step) => [step.name, step.status])).toEqual([
      ['Turn 1', 'unfinished'],
      ['Model response', 'ok'],
      ['exec_command', 'unfinished'],
      ['Interrupted', 'unfinished'],
    ]);
  });

  test('a log that ends in a call is incomplete', async () => {
    const report = await reportOfRollout([meta(), started(), shell('a', 'make')]);
    expect(report.diagnosis.headline).toBe('exec_command was called, and no result was recorded.');
    expect(codesOf(report)).toEqual(['missing-end']);
  });
});

test('tokens count once, though totals repeat, responses restate them and a total restarts', async () => {
  const response = (response_id, input_tokens, output_tokens) => ({
    type: 'token_usage_record',
    payload: { response_id, usage: { input_tokens, output_tokens } },
  });
  const { runs } = await reportOfRollout([
    ...[meta(), started('a'), event('token_count', { info: null }), total(100, 10), completed()],
    ...[started('b'), total(100, 10), response('r', 50, 5), total(150, 15), completed()],
    ...[started('c'), total(20, 2), response('s', 7, 1), response('s', 7, 1)],
  ]);
  expect(runs[0].steps.map((step) => step.usage)).toEqual([usage(100, 10), usage(50, 5), usage(27, 3)]);
  expect(runs[0].usage).toEqual(usage(177, 18));
});

test.each([
  ['after', (text, tokens) => [message('assistant', text), tokens]],
  ['before', (text, tokens) => [tokens, message('assistant', text)]],
])('each response has its tokens, logged %s it', async (_, response) => {
  const { runs } = await reportOfTurn([
    ...response('One', total(100, 10)),
    shell('a', 'ls'),
    result('a', exited(0)),
    ...response('Two', total(250, 12)),
  ]);
  expect(runs[0].steps.filter(({ type }) => type === 'model').map((step) => step.usage)).toEqual([
    usage(100, 10),
    usage(150, 2),
  ]);
});

describe('subagents', () => {
  const spawn = [call('a', 'spawn_agent', { message: 'Look' }), result('a', `{"agent_id":"${CHILD_ID}"}`)];
  const parent = rollout([meta(), started(), total(100, 10), ...spawn, completed()]);
  const source = { subagent: { thread_spawn: { parent_thread_id: ROOT_ID } } };
  const child = rollout([meta({ id: CHILD_ID, source }), started('own'), total(30, 3), completed()]);

  test('nest under their call in any file order, and no id is left', async () => {
    const report = await reportOfFiles(
      { [`a-${CHILD_ID}.jsonl`]: child, [`b-${ROOT_ID}.jsonl`]: parent },
      { includeContent: true },
    );
    expect(report.runs.map(outlineOf)).toEqual([
      ['Turn 1', 'Turn 1 > Model response', 'Turn 1 > spawn_agent', 'Turn 1 > spawn_agent > Turn 1'],
    ]);
    expect(report.runs[0].usage).toEqual(usage(130, 13));
    expect(JSON.stringify(report)).not.toContain('0199aaaa');
  });

  test('history copied from the parent, and a second copy of a file, count once', async () => {
    const forked = rollout([
      ...[
        meta({ id: CHILD_ID, source, forked_from_id: ROOT_ID }),
        meta(),
        started(),
        total(100, 10),
        spawn[0],
      ],
      ...[started('own'), total(130, 13), completed()],
    ]);
    const report = await reportOfFiles({ 'a.jsonl': parent, 'b.jsonl': forked, 'c.jsonl': parent });
    expect([report.runs.length, callsOf(report).length, report.runs[0].usage, report.complete]).toEqual([
      1,
      1,
      usage(130, 13),
      true,
    ]);
  });

  test('a fork beside its original leaves the copied tokens to it', async () => {
    const history = [started(), total(100, 10), completed()];
    const fork = [
      meta({ id: CHILD_ID, forked_from_id: ROOT_ID }),
      meta(),
      ...history,
      started('own'),
      total(130, 13),
      completed(),
    ];
    const { runs } = await reportOfFiles({
      'a.jsonl': rollout([meta(), ...history]),
      'b.jsonl': rollout(fork),
    });
    expect(runs.map((run) => run.usage)).toEqual([usage(100, 10), usage(30, 3)]);
  });

  test("a parent's header amid the history that a fork copied begins no thread", async () => {
    const forked = rollout([
      ...[meta({ id: CHILD_ID, forked_from_id: ROOT_ID }), meta(), started(), completed()],
      ...[meta(), started('own'), completed()],
    ]);
    expect((await reportOfFiles({ 'a.jsonl': forked })).runs.map(outlineOf)).toEqual([['Turn 1', 'Turn 2']]);
  });

  test('one that no call names lies in the turn that it began in', async () => {
    const report = await reportOfFiles({
      'a.jsonl': rollout([meta(), started(), completed()]),
      'b.jsonl': child.replace('09:00:00', '09:00:01'),
    });
    expect(report.runs.map(outlineOf)).toEqual([
      ['Turn 1', 'Turn 1 > Subagent', 'Turn 1 > Subagent > Turn 1'],
    ]);
  });

  test('a review keeps the turn that its parent logs too, and later', async () => {
    const review = meta({ id: CHILD_ID, parent_thread_id: ROOT_ID, source: { subagent: 'review' } });
    const report = await reportOfFiles({
      'a.jsonl': rollout([meta(), started('shared'), completed()]),
      'b.jsonl': rollout([review, started('shared'), total(30, 3), completed()]),
    });
    expect(report.runs.map(outlineOf)).toEqual([
      ['Turn 1', 'Turn 1 > Subagent', 'Turn 1 > Subagent > Turn 1'],
    ]);
    expect(report.runs[0].usage).toEqual(usage(30, 3));
  });

  const activity = { kind: 'started', agent_thread_id: CHILD_ID };
  test.each([
    event('sub_agent_activity', { event_id: 'a', ...activity }),
    event('item_completed', { item: { type: 'SubAgentActivity', id: 'a', ...activity } }),
  ])('nest under a call that returns only the name of a task (%#)', async (link) => {
    const named = [spawn[0], link, result('a', '{"task_name":"/root/look"}')];
    const { runs } = await reportOfFiles({
      'a.jsonl': rollout([meta(), started(), ...named, completed()]),
      'b.jsonl': child,
    });
    expect(outlineOf(runs[0]).at(-1)).toBe('Turn 1 > spawn_agent > Turn 1');
  });

  const own = [started('own'), total(130, 13, { input_tokens: 30, output_tokens: 3 }), completed()];
  test.each([
    [{}, []],
    [{ subagent_history_start_ordinal: 3 }, [total(40, 4), total(100, 10)]],
  ])('do not count the total that they inherit (%#)', async (fields, copied) => {
    const heir = rollout([meta({ id: CHILD_ID, source, ...fields }), ...copied, ...own]);
    expect((await reportOfFiles({ 'a.jsonl': parent, 'b.jsonl': heir })).runs[0].usage).toEqual(
      usage(130, 13),
    );
  });

  test.each([`rollout-${ROOT_ID}_0199aaaa-0000-7000-8000-000000000003.jsonl`, 'renamed.jsonl'])(
    'lie in %s, a later file of their parent, which is a run with its own tokens',
    async (name) => {
      const later = (text) => text.replaceAll('T09:', 'T10:');
      const header = meta({ history_base: { thread_id: ROOT_ID } });
      const report = await reportOfFiles({
        'a.jsonl': rollout([meta(), started(), total(100, 10), completed()]),
        [name]: later(rollout([header, ...own.toSpliced(2, 0, ...spawn)])),
        'b.jsonl': later(child.replace('"own"', '"other"')),
      });
      const tokens = report.runs.map((run) => run.usage.inputTokens);
      expect(tokens.toSorted((a, b) => a - b)).toEqual([60, 100]);
      expect(report.sources.flatMap(({ notes }) => notes ?? [])).toEqual([
        'This rollout continues another, which holds the earlier turns and their tokens.',
      ]);
      expect(JSON.stringify(report)).not.toContain('0199aaaa');
    },
  );

  test.each([
    [own, []],
    [[started('own')], ['missing-end']],
    [[], ['missing-end']],
  ])('given alone, lack no end of the turn that they were copied in (%#)', async (records, codes) => {
    const copied = [meta({ id: CHILD_ID, source, forked_from_id: ROOT_ID }), meta(), started(), spawn[0]];
    expect(codesOf(await reportOfRollout([...copied, ...records]))).toEqual(codes);
  });

  test('either side can be read alone', async () => {
    expect((await reportOfFiles({ 'a.jsonl': child })).runs.map(outlineOf)).toEqual([['Turn 1']]);
    expect((await reportOfFiles({ 'a.jsonl': parent })).sources[0].notes).toEqual([
      'The work of 1 subagent is not shown: each has a log of its own, which was not given.',
    ]);
  });
});

test('instructions are one step a load, and only real prompts are prompts', () => {
  const run = reducerWith([
    ...[meta(), started(), agentsMessage('Use tabs.'), agentsState('Use tabs.\n')],
    message('user', '<subagent_notification>done</subagent_notification>'),
    message('user', 'Go', {
      internal_chat_message_metadata_passthrough: { content_item_kinds: ['user.text'] },
    }),
    event('item_completed', { item: { type: 'UserMessage', content: [{ text: 'Go' }] } }),
    {
      type: 'compacted',
      payload: { message: '', replacement_history: [agentsMessage('Use tabs.').payload] },
    },
    ...[event('context_compacted'), agentsMessage('Use spaces.'), agentsState('Use spaces.')],
  ]).finish();
  expect(run.steps.map((step) => step.type)).toEqual([
    undefined,
    'instructions',
    'compaction',
    'instructions',
  ]);
  expect(run.steps[0].evidence).toMatchObject([{ kind: 'prompt', shape: 'text, 2 characters' }]);
  expect(run.log).toEqual({
    agent: 'codex',
    cwd: CWD,
    loads: [
      { stepId: 'step-2', when: 'start', joinedText: 'Use tabs.' },
      { stepId: 'step-4', when: 'later', joinedText: 'Use spaces.' },
    ],
  });
});

test('in the oldest layout a prompt begins a turn and an answer ends it', async () => {
  const items = [
    message('user', '<user_instructions>\n\nUse tabs.\n\n</user_instructions>'),
    message('user', `<environment_context>\n<cwd>${CWD}</cwd>\n</environment_context>`),
    ...[message('user', 'One'), message('assistant', 'Yes'), message('user', 'Two')],
    call('a', 'shell', { command: ['bash', '-lc', `cat ${CWD}/a.ts`] }),
    ...[result('a', '{"output":"","metadata":{"exit_code":0}}'), message('assistant', 'Done')],
  ];
  const header = { id: ROOT_ID, timestamp: '2025-08-01T09:00:00.000Z', instructions: 'Use tabs.' };
  const report = await reportOfFiles({
    'old.jsonl': jsonLines([header, { record_type: 'state' }, ...items.map(({ payload }) => payload)]),
  });
  expect(outlineOf(report.runs[0])).toEqual([
    'Instructions loaded',
    'Turn 1',
    'Turn 1 > Model response',
    'Turn 2',
    'Turn 2 > Model response',
    'Turn 2 > shell',
    'Turn 2 > Model response',
  ]);
  expect([report.outcome, report.complete, report.sources[0].records, callsOf(report)[0].files]).toEqual([
    'ok',
    true,
    10,
    ['a.ts'],
  ]);
});

describe('unexpected input', () => {
  test('unknown types are counted', async () => {
    const report = await reportOfTurn([{ type: 'weather', payload: 1 }, item('song'), event('bell')]);
    expect([report.complete, report.sources[0].unknownKinds.map(({ name }) => name)]).toEqual([
      true,
      ['weather', 'response_item/song', 'event_msg/bell'],
    ]);
  });

  test('a prompt before the start of its turn makes no second turn', async () => {
    const report = await reportOfRollout([meta(), ...prompt('Go'), started(), completed()]);
    expect([outlineOf(report.runs[0]), report.complete]).toEqual([['Turn 1'], true]);
  });

  test('a gap in the numbering is loss', async () => {
    const report = await reportOfRollout([
      { ordinal: 0, ...meta() },
      { ordinal: 1, ...started() },
      { ordinal: 4, ...completed() },
    ]);
    expect(report.sources[0].problems).toEqual([
      { code: 'sequence-gap', message: 'The numbering skips 2 records before this line.', line: 3 },
    ]);
  });

  test('a result without its call is loss, unlike a second result or that of an unknown call', async () => {
    const known = [shell('a', 'ls'), result('a', exited(0)), result('a', 'more')];
    const unknown = [item('song_call', { call_id: 'b' }), result('b', 'la')];
    const report = await reportOfTurn([...known, ...unknown, result('c', exited(1))]);
    expect(report.sources[0].problems).toEqual([
      { code: 'missing-start', message: 'A tool result has no call.', line: 8 },
    ]);
  });

  test('the late failure of a command that was left running does not quote its arguments', async () => {
    const report = await reportOfTurn([
      shell('a', 'deploy --customer PRIVATE-name'),
      result('a', 'Process running with session ID 7\nOutput:\n'),
      call('b', 'write_stdin', { session_id: 7, chars: '' }),
      result('b', exited(1, 'Error: PRIVATE-name is unknown')),
    ]);
    expect(callsOf(report)[0].message).toBe('[input] is unknown');
  });

  test('a rollout without its first line is still read', async () => {
    const report = await reportOfRollout([started(), ...prompt('Go'), completed()]);
    expect([report.outcome, codesOf(report)]).toEqual(['ok', ['missing-start']]);
  });
});
