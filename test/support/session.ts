import { join } from 'node:path';
import { folderWith, jsonLines } from './files.ts';

const CWD = '/home/user/app';
const SESSION = '11111111-2222-4333-8444-555555555555';

export const SESSION_PROJECT = {
  'CLAUDE.md': '# App\n\nRun the tests.\n',
  'CLAUDE.local.md': 'My sandbox is called teapot.\n',
  'api/CLAUDE.md': '<!-- for people -->\n\nPrices are integers in cents.\n',
  'web/CLAUDE.md': 'Label every input.\n',
};

const say = (type, message) => ({ type, message: { role: type, ...message } });
const answer = (id, block) =>
  say('assistant', {
    id: `msg_${id}`,
    model: 'model',
    content: [block],
    usage: { input_tokens: 1, output_tokens: 1 },
  });
const call = (id, name, input) => answer(id, { type: 'tool_use', id, name, input });
const result = (id) => say('user', { content: [{ type: 'tool_result', tool_use_id: id, content: 'done' }] });
const onFile = (id, name, file) => [call(id, name, { file_path: `${CWD}/${file}` }), result(id)];
const attach = (attachment) => ({ type: 'attachment', attachment });
const nested = (file, content) =>
  attach({ type: 'nested_memory', path: `${CWD}/${file}`, content: { type: 'Project', content } });
const START = attach({
  type: 'instructions',
  files: [
    { path: '/home/user/.claude/CLAUDE.md', type: 'User', content: 'Be brief.' },
    { path: `${CWD}/CLAUDE.md`, type: 'Project', content: '# App\n\nRun the tests.' },
    { path: `${CWD}/CLAUDE.local.md`, type: 'Local', content: 'My sandbox is called teapot.' },
  ],
});

function logOf(records, firstSecond, fields = {}) {
  return jsonLines(
    records.map((record, index) => ({
      uuid: `${firstSecond}-${index}`,
      parentUuid: index === 0 ? null : `${firstSecond}-${index - 1}`,
      timestamp: new Date(Date.UTC(2026, 0, 1, 0, 0, firstSecond, index * 100)).toISOString(),
      ...{ sessionId: SESSION, cwd: CWD, version: '2.1.358', isSidechain: false },
      ...fields,
      ...record,
    })),
  );
}

/** A Claude Code session that reads and edits api/cart.js, then has a subagent work in web/. Returns its log. */
export function writeSession() {
  const main = [
    say('user', { content: 'Fix the cart.' }),
    START,
    ...onFile('read', 'Read', 'api/cart.js'),
    nested('api/CLAUDE.md', 'Prices are integers in cents.\n'),
    ...onFile('edit', 'Edit', 'api/cart.js'),
    call('agent', 'Agent', { subagent_type: 'general-purpose', prompt: 'Check the form.' }),
  ];
  const end = [
    { ...result('agent'), toolUseResult: { agentId: 'a1', status: 'completed' } },
    answer('end', { type: 'text', text: 'Fixed.' }),
  ];
  const subagent = [
    say('user', { content: 'Check the form.' }),
    START,
    ...onFile('look', 'Read', 'web/form.js'),
    nested('web/CLAUDE.md', 'Label every input.\n'),
    ...onFile('write', 'Write', 'api/tax.js'),
    answer('checked', { type: 'text', text: 'Checked.' }),
  ];
  const folder = folderWith({
    [`${SESSION}.jsonl`]: logOf(main, 0) + logOf(end, 20),
    [`${SESSION}/subagents/agent-a1.jsonl`]: logOf(subagent, 10, { isSidechain: true, agentId: 'a1' }),
    [`${SESSION}/subagents/agent-a1.meta.json`]: { agentType: 'general-purpose', toolUseId: 'agent' },
  });
  return join(folder, `${SESSION}.jsonl`);
}
