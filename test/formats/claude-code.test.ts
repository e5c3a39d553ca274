import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  answer,
  attachment,
  call,
  chain,
  CWD,
  failure,
  response,
  result,
  SESSION_ID,
  subagentChain,
  user,
} from '../support/claude-code.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

const reportOn = (records, options) => reportOfFiles({ 'session.jsonl': jsonLines(chain(records)) }, options);
const runOf = async (records, options) => (await reportOn(records, options)).runs[0];
const callOf = async (name, input, ending, options) =>
  (await runOf([user('Go'), call('c', name, input), ending], options)).steps[2];
const problemsOf = ({ sources }) =>
  sources.flatMap(({ problems }) => problems.map(({ code, line }) => `${code}:${line}`));

function outline({ steps }) {
  const depths = new Map();
  return steps.map(({ id, parentId, name, summary, status }) => {
    depths.set(id, (depths.get(parentId) ?? -1) + 1);
    const detail = summary && name !== 'Model response' ? ` (${summary})` : '';
    return `${'  '.repeat(depths.get(id))}${name}${detail}${status === 'ok' ? '' : ` ${status}`}`;
  });
}

describe('turns', () => {
  test('pair results that arrive in any order, even within a response', async () => {
    const run = await runOf([
      user('Go'),
      call('a', 'Read', { file_path: `${CWD}/src/a.ts` }, 'm1'),
      call('b', 'Bash', { command: 'npm test -- --watch=false' }, 'm1'),
      failure('b', 'Exit code 2\nError: boom'),
      call('c', 'Grep', { pattern: 'private words', path: `${CWD}/src` }, 'm1'),
      result('c', ''),
      result('a', 'text'),
      answer('m2'),
    ]);
    expect(outline(run)).toEqual([
      'Turn 1',
      '  Model response',
      '  Read (src/a.ts)',
      '  Bash (npm test, exit code 2) failed',
      '  Grep (src)',
      '  Model response',
    ]);
    expect(run.steps[2]).toMatchObject({
      key: 'read:src/a.ts',
      type: 'read',
      files: ['src/a.ts'],
      duration: 5000,
    });
    expect(run.steps[3]).toMatchObject({ key: 'run:npm test', message: 'boom' });
    expect(run).toMatchObject({
      outcome: 'ok',
      duration: 7000,
      producer: { name: 'Claude Code', version: '2.1.358' },
    });
  });

  test('start at a command only if the model responds to it', async () => {
    const run = await runOf(
      [
        user('<command-name>/review</command-name>\n<command-args>the totals</command-args>'),
        user('The expanded command.', { isMeta: true }),
        answer('m1'),
        {
          type: 'system',
          subtype: 'compact_boundary',
          compactMetadata: { trigger: 'manual', preTokens: 9000, postTokens: 400 },
        },
        user('So far…', { isCompactSummary: true }),
        user('<command-name>/compact</command-name>'),
        user('<local-command-stdout>Compacted</local-command-stdout>'),
        user('Next\nand more'),
        answer('m2'),
      ],
      { includeContent: true },
    );
    expect(outline(run)).toEqual([
      'Turn 1 (/review the totals)',
      '  Model response',
      'Compaction (9,000 to 400 tokens)',
      'Turn 2 (Next)',
      '  Model response',
    ]);
  });

  test("start at the user's own shell command only if the model responds to it", async () => {
    const typed = [user('<bash-input>ls</bash-input>'), user('<bash-stdout>a.ts</bash-stdout>')];
    const run = await runOf([...typed, user('Go'), answer('m1'), ...typed, answer('m2'), ...typed]);
    expect(outline(run)).toEqual(['Turn 1', '  Model response', 'Turn 2', '  Model response']);
  });

  const apiError = {
    ...answer('e', 'API Error: 529 Overloaded', { model: '<synthetic>' }),
    isApiErrorMessage: true,
  };
  const interrupt = user([{ type: 'text', text: '[Request interrupted by user]' }]);
  const bash = call('c', 'Bash', { command: 'make' });
  test.each([
    [[apiError], 'failed', 'The last request to the model failed: API Error: 529 Overloaded', []],
    [[{ type: 'system', subtype: 'api_error', error: { status: 529 } }, answer('m')], 'ok', undefined, []],
    [
      [{ ...answer('m', 'Old logs give no reason.', { stop_reason: null }), version: '1.0.90' }],
      'ok',
      undefined,
      [],
    ],
    [
      [answer('m', 'I will', { stop_reason: null })],
      'stopped',
      'The log ends before the model finished.',
      ['missing-end:2'],
    ],
    [
      [answer('m', 'One', { stop_reason: null }), user('More'), answer('n', 'Two', { stop_reason: null })],
      'ok',
      undefined,
      [],
    ],
    [
      [answer('m', 'It is', { stop_reason: 'max_tokens' })],
      'stopped',
      'The last response was cut off at the token limit.',
      [],
    ],
    [[answer('m', 'It is', { stop_reason: 'max_tokens' }), answer('n')], 'ok', undefined, []],
    [
      [answer('m', 'It', { stop_reason: 'model_context_window_exceeded' })],
      'stopped',
      'The context window was full before the model answered.',
      [],
    ],
    [[response('m', [], { stop_reason: 'refusal' })], 'stopped', 'The model refused to answer.', []],
    [[{ ...answer('m'), parentUuid: 'gone' }], 'ok', undefined, ['missing-parent:2']],
    [
      [
        {
          ...answer('e', 'API Error: 400 {"error":{"type":"bad","message":"Too long"}}'),
          isApiErrorMessage: true,
        },
      ],
      'failed',
      'The last request to the model failed: API Error: 400 Too long (bad)',
      [],
    ],
    [
      [bash, result('c', ''), attachment('max_turns_reached', { maxTurns: 1 })],
      'stopped',
      'The turn limit was reached before the model answered.',
      [],
    ],
    [[interrupt], 'stopped', 'The user interrupted the last turn.', []],
    [
      [bash, failure('c', "The user doesn't want to proceed."), interrupt],
      'stopped',
      'Bash was denied, and the user stopped the last turn.',
      [],
    ],
    [[bash], 'stopped', 'Bash was called, and no result was recorded.', ['missing-end:2']],
    [[], 'stopped', 'The log ends before the model finished.', ['missing-end:1']],
    [
      [
        answer('m'),
        user('/compact'),
        { type: 'system', subtype: 'compact_boundary' },
        user('<command-name>/compact</command-name>'),
      ],
      'ok',
      undefined,
      [],
    ],
    [
      [answer('m'), user('<command-message>review</command-message>'), user('Review it.', { isMeta: true })],
      'stopped',
      'The log ends before the model finished.',
      ['missing-end:3'],
    ],
    [
      [answer('m'), user('<command-name>/context</command-name>'), user('Usage', { isMeta: true })],
      'ok',
      undefined,
      [],
    ],
    [[call('s', 'StructuredOutput', {}), result('s', 'Taken')], 'ok', undefined, []],
    [
      [call('s', 'StructuredOutput', {}), failure('s', 'No match')],
      'stopped',
      'The log ends before the model finished.',
      ['missing-end:2'],
    ],
    [
      [call('e', 'mcp__desk__close', {}), bash, result('e', '', { toolEndsTurn: true }), result('c', '')],
      'ok',
      undefined,
      [],
    ],
    [[result('lost', ''), answer('m')], 'ok', undefined, ['missing-start:2']],
  ])('ending %#', async (records, outcome, headline, problems) => {
    const report = await reportOn([user('Go'), ...records]);
    expect([report.outcome, report.runs[0].diagnosis?.headline, problemsOf(report)]).toEqual([
      outcome,
      headline,
      problems,
    ]);
  });
});

test.each([
  ['Cancelled', { toolCallEnded: 'stopped_during_run', toolDenialKind: 'user-rejected' }, 'unfinished'],
  ['No', { permissionDecision: { decision: 'reject' } }, 'refused'],
  ['No', { toolDenialKind: 'permission-rule' }, 'refused'],
  ['The turn ended', { toolDenialKind: 'interrupted' }, 'unfinished'],
  ['Permission for this tool use was denied. It requires approval.', {}, 'refused'],
  ['Permission for this action has been denied. Reason: it deletes data', {}, 'refused'],
  ['PreToolUse:Bash hook error: not here', {}, 'refused'],
  ['<tool_use_error>File is denied by your permission settings.</tool_use_error>', {}, 'refused'],
  ['This command requires approval', {}, 'refused'],
  ['Command contains $() command substitution', {}, 'refused'],
  ["ls in '/etc' was blocked. For security, Claude Code may only list files here.", {}, 'refused'],
  ['Shell expansion syntax in paths requires manual approval', {}, 'refused'],
  ['Bash operation blocked by hook:\n- [guard]: not here', {}, 'refused'],
  ['Command timed out after 2m 0.0s', {}, 'failed'],
  ['Exit code 1\nThis command requires approval', {}, 'failed'],
  ['Exit code 1\nit was denied by your permission settings', {}, 'failed'],
])('an error "%s" with %j is %s', async (text, fields, status) => {
  expect((await callOf('Bash', { command: 'make' }, failure('c', text, fields))).status).toBe(status);
});

test("another tool's error is no denial for sounding like one of Bash", async () => {
  const { status } = await callOf(
    'mcp__bank__pay',
    {},
    failure('c', 'This payment requires manual approval'),
  );
  expect(status).toBe('failed');
});

describe('work in the background', () => {
  const start = [
    user('Go'),
    call('c', 'Bash', { command: 'make' }),
    result('c', 'Running', { toolUseResult: { backgroundTaskId: 'b1' } }),
  ];
  const notice = (status, summary) =>
    `<task-notification>\n<task-id>b1</task-id>\n<status>${status}</status>\n<summary>${summary}</summary>\n</task-notification>`;
  const poll = (text) => [call('p', 'TaskOutput', { task_id: 'b1' }), result('p', text)];
  test.each([
    [[], 'Bash (make, left running) unfinished'],
    [[user(notice('completed', 'Command "make" completed (exit code 0)'))], 'Bash (make)'],
    [[user(notice('failed', 'Command "make" failed with exit code 3'))], 'Bash (make, exit code 3) failed'],
    [
      [attachment('queued_command', { prompt: notice('failed', 'It failed with exit code 4') })],
      'Bash (make, exit code 4) failed',
    ],
    [poll('<status>failed</status>\n<exit_code>2</exit_code>'), 'Bash (make, exit code 2) failed'],
    [poll('<status>running</status>'), 'Bash (make, left running) unfinished'],
    [
      [call('k', 'TaskStop', {}), result('k', 'Stopped', { toolUseResult: { task_id: 'b1' } })],
      'Bash (make, interrupted) unfinished',
    ],
  ])('ends as its later news says (%#)', async (news, row) => {
    const report = await reportOn([...start, ...news, answer('m')]);
    const rows = outline(report.runs[0]).map((line) => line.trim().replace(/, output withheld \(.*?\)/, ''));
    expect([rows[2], rows.slice(3).filter((line) => line.endsWith('failed')), report.complete]).toEqual([
      row,
      [],
      true,
    ]);
  });
});

test('a tool that runs at the provider is a call', async () => {
  const searched = (content) =>
    response(
      'm',
      [
        { type: 'server_tool_use', id: 's', name: 'web_search', input: { query: 'tides' } },
        { type: 'web_search_tool_result', tool_use_id: 's', content },
        { type: 'text', text: 'Found.' },
      ],
      { stop_reason: 'end_turn' },
    );
  const rowsOf = async (content) => outline(await runOf([user('Go'), searched(content)]));
  expect(await rowsOf([])).toEqual(['Turn 1', '  Model response', '  web_search']);
  expect((await rowsOf({ type: 'web_search_tool_result_error' }))[2]).toMatch(/^ {2}web_search .*failed$/);
});

test('the turns that the user took back are marked', async () => {
  const turns = ['One', 'Two', 'Three'].flatMap((text) => [user(text), answer(text)]);
  const { steps } = await runOf([...turns, user('Two again', { parentUuid: 'main-1' }), answer('last')]);
  expect(
    steps.filter((step) => !step.parentId).map(({ name, warning, summary }) => [name, warning ?? summary]),
  ).toEqual([
    ['Turn 1', undefined],
    ['Turn 2', 'rewound by the user'],
    ['Turn 3', 'rewound by the user'],
    ['Rolled back', '2 turns'],
    ['Turn 4', undefined],
  ]);
});

test('the working folder is hidden where it is spelled with dashes, and only there', async () => {
  const records = chain([
    user('Go'),
    call('a', 'Read', { file_path: '/tmp/claude/-workspace/tasks/a.output' }),
    call('b', 'Read', { file_path: '/workspace/pnpm-workspace.yaml' }),
  ]).map((record) => ({ ...record, cwd: '/workspace' }));
  const { runs } = await reportOfFiles({ 'copy.jsonl': jsonLines(records) });
  expect(runs[0].steps.flatMap(({ files = [] }) => files)).toEqual([
    expect.stringMatching(/^\/tmp\/claude\/sha256:\w{12}\/tasks\/a.output$/),
    'pnpm-workspace.yaml',
  ]);
});

test('a session can be selected by the id that Claude Code prints', async () => {
  const logOf = (sessionId) => jsonLines(chain([user('Go'), answer(sessionId)], { sessionId }));
  const { sources } = await reportOfFiles(
    { 'a.jsonl': logOf('other'), 'b.jsonl': logOf(SESSION_ID) },
    { run: SESSION_ID },
  );
  expect(sources.map(({ path }) => path)).toEqual(['b.jsonl']);
});

test('the models are listed in one order, whichever was read first', async () => {
  const answers = ['sonnet', 'haiku'].map((model) => answer(model, 'Done.', { model }));
  for (const order of [answers, answers.toReversed()])
    expect(JSON.stringify((await runOf([user('Go'), ...order])).evidence)).toContain('"haiku, sonnet"');
});

describe('tokens', () => {
  const line = (output_tokens) =>
    answer('m', 'Text', {
      usage: {
        input_tokens: 1,
        cache_read_input_tokens: 20,
        cache_creation_input_tokens: 300,
        output_tokens,
      },
    });

  test('count once per message, at their largest', async () => {
    const run = await runOf([user('Go'), line(25), line(302), line(25)]);
    const usage = { inputTokens: 321, outputTokens: 302, cacheReadTokens: 20, cacheWriteTokens: 300 };
    expect([run.usage, ...run.steps.map((step) => step.usage)]).toEqual([usage, usage, usage]);
  });

  test("include an advisor's", async () => {
    const iterations = [
      { type: 'message', input_tokens: 9, output_tokens: 2 },
      { type: 'advisor_message', input_tokens: 700, output_tokens: 60 },
    ];
    const run = await runOf([
      user('Go'),
      answer('m', 'Text', { usage: { input_tokens: 9, output_tokens: 2, iterations } }),
    ]);
    expect(run.usage).toEqual({ inputTokens: 709, outputTokens: 62 });
  });

  test('are a lower bound after a compaction, whose request is not logged', async () => {
    const run = await runOf([user('Go'), answer('m'), { type: 'system', subtype: 'compact_boundary' }]);
    expect(run.usage).toEqual({ inputTokens: 10, outputTokens: 5, isLowerBound: true });
  });

  test('count in each of two sessions to which a mock gave the same ids', async () => {
    const log = (name, firstSecond) =>
      jsonLines(chain([user('Go'), answer('m')], { name, sessionId: name, firstSecond }));
    const { runs } = await reportOfFiles({
      'a.jsonl': log('first-session', 0),
      'b.jsonl': log('second-session', 9),
    });
    expect(runs.map(({ usage }) => usage.outputTokens)).toEqual([5, 5]);
  });

  test('count once across a copy of the file and a fork of the session', async () => {
    const log = jsonLines(chain([user('Go'), line(7)]));
    const fork = jsonLines(
      chain([user('Go'), line(7), user('More'), answer('new')], {
        sessionId: 'forked-session',
        firstSecond: 9,
      }),
    );
    const { runs } = await reportOfFiles({ 'a.jsonl': log, 'b.jsonl': log, 'c.jsonl': fork });
    expect(runs.map(({ steps, usage }) => [steps.length, usage.outputTokens])).toEqual([
      [4, 5],
      [2, 7],
    ]);
  });
});

describe('subagents', () => {
  const task = [
    user('Count them'),
    call('r', 'Read', { file_path: `${CWD}/a.ts` }),
    result('r', ''),
    answer('s'),
  ];
  const start = [user('Go'), call('t', 'Agent', { subagent_type: 'Explore', prompt: 'Count them' })];
  const whole = [
    ...start,
    result('t', 'Three', { toolUseResult: { agentId: 'a1', usage: { output_tokens: 99 } } }),
    answer('m'),
  ];
  const TREE = [
    'Turn 1',
    '  Model response',
    '  Agent (Explore)',
    '    Model response',
    '    Read (a.ts)',
    '    Model response',
    '  Model response',
  ];
  const files = {
    'logs/s.jsonl': jsonLines(chain(whole)),
    'logs/s/subagents/agent-a1.jsonl': jsonLines(subagentChain('a1', task)),
    'logs/s/subagents/agent-a1.meta.json': { agentType: 'Explore', toolUseId: 't' },
  };

  test.each([[['logs/s.jsonl']], [['logs/s.jsonl', 'logs/s/subagents/agent-a1.jsonl']], [['logs']]])(
    'are read once from %j',
    async (paths) => {
      const folder = folderWith(files);
      const { runs, sources } = await reportOf(paths.map((path) => join(folder, path)));
      expect(sources.map(({ path, records }) => `${path} ${records}`)).toEqual([
        's.jsonl 4',
        's/subagents/agent-a1.jsonl 4',
        's/subagents/agent-a1.meta.json 0',
      ]);
      expect(outline(runs[0])).toEqual(TREE);
      expect(runs[0].steps[2]).toMatchObject({
        type: 'subagent',
        usage: { inputTokens: 20, outputTokens: 10 },
      });
      expect(runs[0].usage).toEqual({ inputTokens: 40, outputTokens: 20 });
    },
  );

  test.each([
    ['{"agentType":"Expl', 'not valid JSON'],
    ['agentType: Explore', 'not valid JSON'],
    ['', 'The file is empty'],
  ])('name a meta file that holds %j', async (text, message) => {
    const folder = folderWith({ ...files, 'logs/s/subagents/agent-a1.meta.json': text });
    for (const path of ['logs/s.jsonl', 'logs']) {
      const { sources } = await reportOf(join(folder, path));
      expect(sources.at(-1)).toMatchObject({
        path: 's/subagents/agent-a1.meta.json',
        problems: [{ line: 1, message: expect.stringContaining(message) }],
      });
    }
  });

  test('are found beside the session file, among those of other sessions', async () => {
    const folder = folderWith({
      [`${SESSION_ID}.jsonl`]: files['logs/s.jsonl'],
      'agent-a1.jsonl': files['logs/s/subagents/agent-a1.jsonl'],
      'agent-b2.jsonl': jsonLines(chain(task, { sessionId: 'another', agentId: 'b2', isSidechain: true })),
    });
    expect((await reportOf(join(folder, `${SESSION_ID}.jsonl`))).runs.map(outline)).toEqual([TREE]);
  });

  test('logged inline are linked by their prompt', async () => {
    const main = chain([...start, result('t', 'Three'), answer('m')]);
    const records = main.toSpliced(2, 0, ...chain(task, { name: 'side', isSidechain: true }));
    expect(outline((await reportOfFiles({ 's.jsonl': jsonLines(records) })).runs[0])).toEqual(TREE);
  });

  test('make the report incomplete when their log is missing', async () => {
    expect(problemsOf(await reportOn(whole))).toEqual(['missing-subagent:2']);
  });

  test.each([
    [1, 'completed', ['missing-end:1']],
    [2, 'completed', ['missing-end:2']],
    [3, 'completed', ['missing-end:2']],
    [4, 'completed', []],
    [3, 'async_launched', []],
  ])('whose log has %i of 4 lines, under a call that is %s, give %j', async (lines, status, problems) => {
    const main = [...start, result('t', '', { toolUseResult: { agentId: 'a1', status } }), answer('m')];
    const report = await reportOfFiles({
      's.jsonl': jsonLines(chain(main)),
      'agent-a1.jsonl': jsonLines(subagentChain('a1', task.slice(0, lines))),
    });
    expect(problemsOf(report)).toEqual(problems);
  });

  test('fail their call when their own log ends on an error', async () => {
    const launched = result('t', 'Launched', { toolUseResult: { agentId: 'a1', status: 'async_launched' } });
    const error = { ...answer('e', 'API Error: 500'), isApiErrorMessage: true };
    const statusAfter = async (last) =>
      (
        await reportOfFiles({
          's.jsonl': jsonLines(chain([...start, launched, answer('m')])),
          'agent-a1.jsonl': jsonLines(subagentChain('a1', [task[0], last])),
        })
      ).runs[0].steps[2].status;
    expect([await statusAfter(error), await statusAfter(answer('s'))]).toEqual(['failed', 'ok']);
  });

  test('of a workflow are read with their session, and lie under its call', async () => {
    const folder = folderWith({
      's.jsonl': jsonLines(
        chain([
          user('Go'),
          call('w', 'Workflow', {}),
          result('w', '', { toolUseResult: { runId: 'wf_1' } }),
          answer('m'),
        ]),
      ),
      's/subagents/workflows/wf_1/agent-a1.jsonl': files['logs/s/subagents/agent-a1.jsonl'],
      's/subagents/workflows/wf_1/journal.jsonl': jsonLines([
        { type: 'launched' },
        { type: 'result', key: 'k', agentId: 'a1', sessionId: SESSION_ID },
      ]),
    });
    for (const path of [join(folder, 's.jsonl'), folder]) {
      const { runs, complete } = await reportOf(path);
      expect([runs.map((run) => run.usage), complete]).toEqual([
        [{ inputTokens: 40, outputTokens: 20 }],
        true,
      ]);
      expect(outline(runs[0]).slice(2, 5)).toEqual(['  Workflow', '    Subagent', '      Model response']);
    }
  });

  test("are told from Claude Code's own requests, and a warm-up alone is no run", async () => {
    const warmUp = subagentChain('a7', [user('Warmup'), answer('w')]);
    const { runs } = await reportOfFiles({
      's.jsonl': jsonLines(chain([user('Go'), answer('m')])),
      'agent-a7.jsonl': jsonLines(warmUp),
      'agent-acompact-8.jsonl': jsonLines(subagentChain('acompact-8', [user('Sum up'), answer('s')])),
      'agent-a9.jsonl': jsonLines(warmUp.map((record) => ({ ...record, sessionId: 'never-used' }))),
    });
    expect(runs.map((run) => outline(run).filter((line) => !line.includes('Model')))).toEqual([
      ['Turn 1', '  Side request (warm-up)', '  Side request (compact)'],
    ]);
  });

  test('without a call, last from their task to their last step', async () => {
    const load = attachment('instructions', { files: [{ path: `${CWD}/CLAUDE.md` }] });
    const log = jsonLines(subagentChain('a1', [user('Look'), load, answer('m')]));
    const [standIn] = (await reportOfFiles({ 'agent-a1.jsonl': log })).runs[0].steps;
    expect([standIn.start, standIn.duration]).toEqual([Date.UTC(2026, 2, 14, 9), 2000]);
  });

  test('are shown when their call is missing', async () => {
    const { runs } = await reportOfFiles({ 'agent-a1.jsonl': files['logs/s/subagents/agent-a1.jsonl'] });
    expect(outline(runs[0])).toEqual(['Subagent', '  Model response', '  Read (a.ts)', '  Model response']);
  });
});

test('instruction loads are steps that name their files', async () => {
  const { steps } = await runOf([
    user('Go'),
    attachment('instructions', {
      files: [
        { path: '/home/dev/.claude/CLAUDE.md', type: 'User', content: 'Be brief.' },
        { path: `${CWD}/CLAUDE.md`, type: 'Project', content: 'Test first.' },
      ],
    }),
    attachment('nested_memory', {
      path: `${CWD}/src/CLAUDE.md`,
      content: { type: 'Project', content: 'Cents.' },
    }),
  ]);
  expect(
    steps.slice(1).map(({ type, evidence }) => [type, ...evidence[0].facts.map(({ value }) => value)]),
  ).toEqual([
    ['instructions', '~/.claude/CLAUDE.md', 'CLAUDE.md'],
    ['instructions', 'src/CLAUDE.md'],
  ]);
});

describe('privacy', () => {
  test('by default no conversation, session id, folder or branch is kept', async () => {
    const records = chain(
      [
        user('PRIVATE prompt'),
        { type: 'ai-title', aiTitle: 'PRIVATE title' },
        attachment('queued_command', { prompt: 'PRIVATE aside' }),
        response('m', [{ type: 'thinking', thinking: 'PRIVATE thought' }]),
        call('c', 'Bash', { command: 'echo PRIVATE', description: 'PRIVATE' }, 'm'),
        result('c', 'PRIVATE output', { toolUseResult: { stdout: 'PRIVATE' } }),
        answer('n', 'PRIVATE answer'),
      ],
      { gitBranch: 'PRIVATE' },
    );
    const report = await reportOfFiles({ [`-home-dev-ledger/${SESSION_ID}.jsonl`]: jsonLines(records) });
    expect(JSON.stringify(report).match(/PRIVATE|ledger|0b5e55ed/g)).toBe(null);
  });

  test('a log beside its own report stays a source of its own', async () => {
    const log = { [`${SESSION_ID}.jsonl`]: jsonLines(chain([user('Go'), answer('a')])) };
    const folder = folderWith({ ...log, 'report.json': JSON.stringify(await reportOfFiles(log)) });
    const { sources } = await reportOf([folder, join(folder, 'report.json')]);
    expect(new Set(sources.map(({ path }) => path)).size).toBe(2);
  });

  test("the user's name in a log's folder is masked where an error has it alone", async () => {
    const records = chain([user('Go'), call('c', 'Bash', {}), failure('c', 'Error: No role for alexandra')]);
    const report = await reportOfFiles({ '-home-alexandra-ledger/log.jsonl': jsonLines(records) });
    expect(report.runs[0].steps[2].message).toBe('No role for [redacted:user#1]');
  });

  test.each([
    [
      'Edit',
      { old_string: 'a\nb' },
      '<tool_use_error>String to replace not found in file.\nString: a\nb</tool_use_error>',
      'String to replace not found in file.',
    ],
    [
      'Bash',
      { command: 'rm x' },
      'Permission to use Bash with command rm x has been denied.',
      'Permission to use Bash has been denied',
    ],
    [
      'Bash',
      { command: 'ls' },
      "The user doesn't want to proceed with this tool use. The user said:\nnot now",
      "The user doesn't want to proceed with this tool use.",
    ],
    [
      'Bash',
      { command: 'python3 - <<E\nsalary = table[3]\nE' },
      'Exit code 1\n  salary = table[3]\nNameError: table',
      'NameError: table',
    ],
    [
      'mcp__web__type',
      { fields: [{ text: 'my "own" words' }] },
      'Error: Cannot type "my \\"own\\" words"',
      'Cannot type "[input]"',
    ],
    [
      'Read',
      {},
      `File does not exist. Note: your current working directory is ${CWD}.`,
      'File does not exist',
    ],
    ['Bash', { command: 'make' }, `Error: No rule in ${CWD} for ${CWD}/src/a.c`, 'No rule in . for src/a.c'],
  ])('an error of %s quotes neither input nor folder (%#)', async (tool, input, text, message) => {
    expect((await callOf(tool, input, failure('c', text))).message).toBe(message);
  });

  test('with content, an edit is a diff and a file has its syntax', async () => {
    const shown = async (...args) =>
      (await callOf(...args, { includeContent: true })).evidence.map(({ title, syntax, text }) => [
        title,
        syntax,
        text,
      ]);
    const edit = {
      file_path: `${CWD}/a.ts`,
      old_string: 'a\nb\nc',
      new_string: 'a\nB\nc',
      replace_all: false,
    };
    expect((await shown('Edit', edit, result('c', 'ok')))[0]).toEqual(['Edit', 'diff', ' a\n-b\n+B\n c']);
    expect((await shown('Read', { file_path: 'a.ts' }, result('c', '1\tlet a;\n2\tlet b;')))[1]).toEqual([
      'File text',
      'ts',
      'let a;\nlet b;',
    ]);
  });
});

describe('odd input', () => {
  test('unknown types are counted, even on the first line', async () => {
    const records = [
      { type: 'hologram', sessionId: SESSION_ID },
      ...chain([user('Go'), { type: 'system', subtype: 'tide' }, answer('m')]),
      { type: 'hologram' },
    ];
    const report = await reportOfFiles({ 's.jsonl': jsonLines(records) });
    expect(report.complete).toBe(true);
    expect(report.sources[0].unknownKinds).toEqual([
      { name: 'hologram', count: 2 },
      { name: 'system/tide', count: 1 },
    ]);
  });

  test('an invalid record costs its line only', async () => {
    const report = await reportOn([user('Go'), user(7), answer('m')]);
    expect([report.outcome, problemsOf(report)]).toEqual(['ok', ['invalid-record:2']]);
  });

  test('a 50 MB line is read, and its image withheld even with content', async () => {
    const image = { type: 'image', source: { type: 'base64', data: 'A'.repeat(50_000_000) } };
    const run = await runOf([user([{ type: 'text', text: 'Look' }, image]), answer('m')], {
      includeContent: true,
    });
    expect(run.steps[0].evidence[1]).toEqual({
      type: 'withheld',
      title: 'Image',
      kind: 'screenshot',
      shape: 'image, about 37.5 MB',
    });
  });

  test('the error at the end of a long output is kept', async () => {
    const output = `Exit code 1\n${'compiling\n'.repeat(100_000)}Error: out of space`;
    const { message } = await callOf('Bash', { command: 'make' }, failure('c', output));
    expect(message).toBe('out of space');
  });

  test('subagents may nest 10,000 deep', async () => {
    const levels = Array.from({ length: 10_000 }, (_, level) =>
      subagentChain(`a${level}`, [
        user(`task ${level}`),
        call(`t${level}`, 'Agent', { prompt: `task ${level + 1}` }),
      ]),
    );
    const { runs } = await reportOfFiles({ 's.jsonl': jsonLines(levels.flat()) });
    expect(runs[0].steps[0].usage).toEqual({ inputTokens: 100_000, outputTokens: 50_000 });
  });
});
