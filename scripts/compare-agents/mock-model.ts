// A model on loopback that speaks each agent's protocol. It asks for one file to be read, and then stops.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface MockModel {
  url: string;
  /** The bodies of the conversation's requests. Side requests, such as for a title, offer no tools. */
  requests: string[];
  close: () => void;
}

type Event = Record<string, unknown>;

/** By the end of the request's path. `read` is the file to ask for. */
const REPLIES: Record<string, (read: string | undefined) => Event[]> = {
  '/messages': (read) => [
    {
      type: 'message_start',
      message: {
        id: read ? 'm1' : 'm2',
        role: 'assistant',
        content: [],
        usage: { input_tokens: 1, output_tokens: 1 },
      },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: read
        ? { type: 'tool_use', id: 'c1', name: 'Read', input: {} }
        : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: read
        ? { type: 'input_json_delta', partial_json: JSON.stringify({ file_path: read }) }
        : { type: 'text_delta', text: 'Done.' },
    },
    { type: 'content_block_stop', index: 0 },
    {
      type: 'message_delta',
      delta: { stop_reason: read ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: 1 },
    },
    { type: 'message_stop' },
  ],
  '/responses': () => [{ type: 'response.completed', response: { id: 'r1' } }],
  ':streamGenerateContent': (read) => {
    const part = read
      ? { functionCall: { name: 'read_file', args: { file_path: read } } }
      : { text: 'Done.' };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
  '/chat/completions': (read) => {
    const call = { name: 'view', arguments: JSON.stringify({ path: read }) };
    const delta = read
      ? { role: 'assistant', tool_calls: [{ index: 0, id: 'c1', type: 'function', function: call }] }
      : { role: 'assistant', content: 'Done.' };
    const choices = [{ index: 0, delta, finish_reason: read ? 'tool_calls' : 'stop' }];
    return [{ id: 'r1', object: 'chat.completion.chunk', created: 1, model: 'mock', choices }];
  },
};

/** It is the agent's proxy too, and forwards nothing: a request for any other host ends here. */
export async function startMockModel(read: string | undefined): Promise<MockModel> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const path = request.url!.split('?')[0]!;
      const reply = Object.entries(REPLIES).find(([end]) => path.endsWith(end))?.[1];
      if (!reply) return void response.writeHead(404).end();
      const isFirst = /"tools":\[\{/.test(body) && requests.push(body) === 1;
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const event of reply(isFirst ? read : undefined))
        response.write(
          `${event.type ? `event: ${String(event.type)}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
        );
      response.end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
