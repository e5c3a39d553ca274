import { code, passedTests, prose, upTo, word, type Random } from './session-text.ts';

export const SESSION_ID = '5e551011-0000-4000-8000-000000000001';
const CWD = '/home/dev/ledger';
const MEAN_BULKY_LINES = 2000;

interface ToolCall {
  name: string;
  input: object;
  output: string;
  isError?: boolean;
}

/** A session in which each turn is a prompt, up to three tool calls, and an answer. One call in 16 fails. */
export function claudeCodeRecords(turns: number, random: Random): Generator<object> {
  return sessionRecords(turns, random, toolCall);
}

/** The same session with a few words in each record. 20,000 turns are about 50 MB. */
export function terseClaudeCodeRecords(turns: number, random: Random): Generator<object> {
  const terseCall = (): ToolCall => {
    const call = toolCall(random);
    const edit = call.name === 'Edit' && { old_string: word(random), new_string: word(random) };
    return { ...call, input: { ...call.input, ...edit }, output: call.output.slice(0, 12) };
  };
  return sessionRecords(turns, random, terseCall, 'terse');
}

/** The same session with long results, failed ones too. 5,000 turns are about 1 GB. */
export function bulkyClaudeCodeRecords(
  turns: number,
  random: Random,
  meanLines = MEAN_BULKY_LINES,
): Generator<object> {
  const lines = Array.from({ length: 1000 }, () => code(30, random)).flat();
  return sessionRecords(turns, random, () => {
    const call = toolCall(random);
    const count = upTo(2 * meanLines, random);
    const start = Math.floor(random() * Math.max(0, lines.length - count));
    return { ...call, output: `${call.output}\n${lines.slice(start, start + count).join('\n')}` };
  });
}

function* sessionRecords(
  turns: number,
  random: Random,
  nextCall: (random: Random) => ToolCall,
  style?: 'terse',
): Generator<object> {
  let records = 0;
  let time = Date.UTC(2026, 2, 14);
  const uuidOf = (number: number): string => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;
  const record = (type: string, fields: object): object => ({
    parentUuid: records === 0 ? null : uuidOf(records),
    isSidechain: false,
    type,
    ...fields,
    uuid: uuidOf(++records),
    timestamp: new Date((time += Math.floor(random() * 4000))).toISOString(),
    userType: 'external',
    cwd: CWD,
    sessionId: SESSION_ID,
    version: '2.1.148',
    gitBranch: 'main',
  });
  const response = (blocks: object[], stop_reason: string): object[] => {
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: upTo(2000, random),
      cache_read_input_tokens: upTo(150_000, random),
      output_tokens: upTo(600, random),
    };
    const message = {
      id: `msg_${records}`,
      role: 'assistant',
      model: 'claude-sonnet-4-6',
      stop_reason,
      usage,
    };
    return blocks.map((block) => record('assistant', { message: { ...message, content: [block] } }));
  };

  for (let turn = 1; turn <= turns; turn++) {
    yield record('user', { message: { role: 'user', content: prose(style ? 3 : 20, random) } });
    for (let calls = upTo(4, random) - 1; calls > 0; calls--) {
      const id = `toolu_${records}`;
      const { name, input, output, isError } = nextCall(random);
      const thinking =
        !style && random() < 0.4 ? [{ type: 'thinking', thinking: prose(40, random), signature: id }] : [];
      yield* response([...thinking, { type: 'tool_use', id, name, input }], 'tool_use');
      const content = [{ type: 'tool_result', tool_use_id: id, content: output, is_error: isError }];
      yield record('user', { message: { role: 'user', content }, toolUseResult: { stdout: output } });
    }
    const text = style
      ? prose(3, random)
      : `${prose(30, random)}\n\n- **Changed:** ${prose(8, random)}\n- \`npm test\` passes`;
    yield* response([{ type: 'text', text }], 'end_turn');
    if (turn % 200 === 0) {
      const compactMetadata = { trigger: 'auto', preTokens: 160_000, postTokens: 4000 };
      yield record('system', { subtype: 'compact_boundary', compactMetadata });
    }
  }
}

function toolCall(random: Random): ToolCall {
  const file_path = `${CWD}/src/${word(random)}/${word(random)}.ts`;
  const choice = random();
  if (choice < 0.35) {
    const numbered = code(30, random).map((line, index) => `${index + 1}\t${line}`);
    return { name: 'Read', input: { file_path }, output: numbered.join('\n') };
  }
  if (choice < 0.6) {
    const input = {
      file_path,
      old_string: code(4, random).join('\n'),
      new_string: code(6, random).join('\n'),
    };
    return { name: 'Edit', input, output: `The file ${file_path} has been updated successfully.` };
  }
  const input = { command: `npm test -- ${word(random)}`, description: prose(4, random) };
  const passed = passedTests(random);
  if (choice < 15 / 16) return { name: 'Bash', input, output: passed };
  const error = `AssertionError: expected ${upTo(999, random)} to be 0\n    at ${file_path}:12:5`;
  return { name: 'Bash', input, output: `Exit code 1\n${passed}\n${error}`, isError: true };
}
