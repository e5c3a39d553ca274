import { code, passedTests, prose, upTo, word, type Random } from './session-text.ts';

const THREAD_ID = '0199c0de-0000-7000-8000-000000000001';
const CWD = '/home/dev/ledger';
const SETTINGS = {
  cwd: CWD,
  model: 'gpt-5.5',
  approval_policy: 'on-request',
  sandbox_policy: { type: 'workspace-write', network_access: false },
};

type Line = [type: string, payload: object];

/**
 * A rollout of whole turns and at least `events` lines. Each turn is a prompt, up to five tool calls, and an
 * answer. One call in 16 fails.
 */
export function* codexRecords(events: number, random: Random): Generator<object> {
  let ordinal = 0;
  let time = Date.UTC(2026, 2, 14);
  const record = ([type, payload]: Line): object => ({
    timestamp: new Date((time += Math.floor(random() * 2000))).toISOString(),
    ordinal: ordinal++,
    type,
    payload,
  });
  const total = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0 };
  const tokenCount = (): Line => {
    const cached = upTo(150_000, random);
    const last = {
      input_tokens: cached + upTo(2000, random),
      cached_input_tokens: cached,
      output_tokens: upTo(600, random),
    };
    total.input_tokens += last.input_tokens;
    total.cached_input_tokens += last.cached_input_tokens;
    total.output_tokens += last.output_tokens;
    return event('token_count', { info: { total_token_usage: { ...total }, last_token_usage: last } });
  };

  const meta = { id: THREAD_ID, cwd: CWD, originator: 'codex-tui', cli_version: '0.147.0' };
  yield record(['session_meta', meta]);
  for (let turn = 1; ordinal < events; turn++) {
    const turn_id = `turn_${turn}`;
    const prompt = prose(20, random);
    const answer = `${prose(30, random)}\n\n- **Changed:** ${prose(8, random)}`;
    const lines: Line[] = [
      event('task_started', { turn_id }),
      ['turn_context', { turn_id, ...SETTINGS }],
      item('message', { role: 'user', content: [{ type: 'input_text', text: prompt }] }),
      event('user_message', { message: prompt }),
    ];
    for (let calls = upTo(6, random) - 1; calls > 0; calls--) {
      if (random() < 0.4) lines.push(reasoning(random));
      lines.push(...toolCall(`call_${turn}_${calls}`, random), tokenCount());
    }
    lines.push(
      item('message', { role: 'assistant', content: [{ type: 'output_text', text: answer }] }),
      event('agent_message', { message: answer }),
      tokenCount(),
      event('task_complete', { turn_id, last_agent_message: answer }),
    );
    if (turn % 200 === 0) lines.push(['compacted', { message: prose(100, random) }]);
    yield* lines.map(record);
  }
}

function reasoning(random: Random): Line {
  const summary = [{ type: 'summary_text', text: prose(15, random) }];
  return item('reasoning', { summary, encrypted_content: btoa(prose(60, random)) });
}

function toolCall(call_id: string, random: Random): Line[] {
  const path = `src/${word(random)}/${word(random)}.ts`;
  const command = (cmd: string, exitCode: number, output: string): Line[] => [
    item('function_call', {
      call_id,
      name: 'exec_command',
      arguments: JSON.stringify({ cmd, workdir: CWD }),
    }),
    item('function_call_output', {
      call_id,
      output: `Wall time: ${random().toFixed(4)} seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`,
    }),
  ];
  const choice = random();
  if (choice < 0.35) return command(`sed -n '1,200p' ${path}`, 0, code(30, random).join('\n'));
  if (choice < 0.6) {
    const changes = [
      ...code(4, random).map((line) => `-${line}`),
      ...code(6, random).map((line) => `+${line}`),
    ];
    const input = `*** Begin Patch\n*** Update File: ${path}\n@@\n${changes.join('\n')}\n*** End Patch`;
    const output = `Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\nM ${path}\n`;
    return [
      item('custom_tool_call', { call_id, name: 'apply_patch', input }),
      event('patch_apply_end', { call_id, success: true }),
      item('custom_tool_call_output', { call_id, output }),
    ];
  }
  const test = `npm test -- ${word(random)}`;
  if (choice < 15 / 16) return command(test, 0, passedTests(random));
  const error = `AssertionError: expected ${upTo(999, random)} to be 0\n    at ${CWD}/${path}:12:5`;
  return command(test, 1, `${passedTests(random)}\n${error}`);
}

function item(type: string, fields: object): Line {
  return ['response_item', { type, ...fields }];
}

function event(type: string, fields: object): Line {
  return ['event_msg', { type, ...fields }];
}
