import { jsonLines } from './files.ts';
import { reportOfFiles } from './reports.ts';

export const ROOT_ID = '0199aaaa-0000-7000-8000-000000000001';
export const CHILD_ID = '0199aaaa-0000-7000-8000-000000000002';
export const CWD = '/srv/atlas';

const record = (type, payload) => ({ type, payload });
export const item = (type, fields = {}) => record('response_item', { type, ...fields });
export const event = (type, fields = {}) => record('event_msg', { type, ...fields });
export const meta = (fields = {}) =>
  record('session_meta', { id: ROOT_ID, cwd: CWD, cli_version: '0.147.0', ...fields });
export const started = (turn_id = 'turn-1') => event('task_started', { turn_id });
export const completed = (fields = {}) => event('task_complete', fields);
export const message = (role, text, fields = {}) => item('message', { role, content: [{ text }], ...fields });
export const prompt = (text) => [message('user', text), event('user_message', { message: text })];
export const call = (call_id, name, input) =>
  item('function_call', { call_id, name, arguments: JSON.stringify(input) });
export const shell = (id, cmd, more = {}) => call(id, 'exec_command', { cmd, ...more });
export const result = (call_id, output) => item('function_call_output', { call_id, output });
export const exited = (code, output = '') =>
  `Chunk ID: 0a1b2c\nWall time: 0.1 seconds\nProcess exited with code ${code}\nOutput:\n${output}`;
export const total = (input_tokens, output_tokens, last_token_usage = undefined) =>
  event('token_count', { info: { total_token_usage: { input_tokens, output_tokens }, last_token_usage } });
export const agentsMessage = (text) =>
  message('user', `# AGENTS.md instructions for ${CWD}\n\n<INSTRUCTIONS>\n${text}\n</INSTRUCTIONS>`);
export const agentsState = (text) => record('world_state', { state: { agents_md: { text } } });

/** One line a second. */
export const rollout = (records) =>
  jsonLines(
    records.map((each, index) => ({
      timestamp: new Date(Date.UTC(2026, 2, 14, 9, 0, index)).toISOString(),
      ...each,
    })),
  );

export const reportOfRollout = (records, options = {}) =>
  reportOfFiles({ 'rollout.jsonl': rollout(records) }, options);

export const reportOfTurn = (records, options = {}) =>
  reportOfRollout([meta(), started(), ...records, completed()], options);

export const callsOf = (report) => report.runs[0].steps.filter((step) => step.kind === 'call');
