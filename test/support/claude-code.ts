// Records of a Claude Code session. `chain` gives them their ids, order and times.
export const SESSION_ID = '0b5e55ed-1111-4222-8333-444455556666';
export const CWD = '/home/dev/ledger';

export const user = (content, more = {}) => ({ type: 'user', message: { role: 'user', content }, ...more });

export const response = (id, content, message = {}) => ({
  type: 'assistant',
  message: { id, model: 'claude-test', content, usage: { input_tokens: 10, output_tokens: 5 }, ...message },
});

export const answer = (id, text = 'Done.', message = {}) =>
  response(id, [{ type: 'text', text }], { stop_reason: 'end_turn', ...message });

export const call = (id, name, input, messageId = `message-${id}`) =>
  response(messageId, [{ type: 'tool_use', id, name, input }], { stop_reason: 'tool_use' });

export const result = (id, content, more = {}) =>
  user([{ type: 'tool_result', tool_use_id: id, content }], more);

export const failure = (id, content, more = {}) =>
  user([{ type: 'tool_result', tool_use_id: id, content, is_error: true }], more);

export const attachment = (type, fields) => ({ type: 'attachment', attachment: { type, ...fields } });

/** One second apart. `name` keeps the uuids of different chains apart. */
export function chain(records, { name = 'main', firstSecond = 0, ...shared } = {}) {
  return records.map((record, index) => ({
    parentUuid: index === 0 ? null : `${name}-${index - 1}`,
    uuid: `${name}-${index}`,
    timestamp: new Date(Date.UTC(2026, 2, 14, 9, 0, firstSecond + index)).toISOString(),
    sessionId: SESSION_ID,
    cwd: CWD,
    version: '2.1.358',
    ...shared,
    ...record,
  }));
}

export const subagentChain = (agentId, records, firstSecond = 0) =>
  chain(records, { name: agentId, agentId, isSidechain: true, firstSecond });
