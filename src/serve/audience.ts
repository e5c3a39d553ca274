import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { ServerResponse } from 'node:http';
import type { Call } from './setup.ts';

const RETRY_MILLISECONDS = 1000;
const MOST_UNREAD_BYTES = 16_000_000;

export function serverEvent(data: object, fields: { event?: string; id?: string } = {}): string {
  const lines = Object.entries({ ...fields, data: JSON.stringify(data) });
  return `${lines.map(([name, value]) => `${name}: ${value}\n`).join('')}\n`;
}

/** The clients of one stream of server-sent events. Hono's own helper cannot tell how far one has fallen behind. */
export class Audience {
  readonly #clients = new Set<ServerResponse>();

  get isEmpty(): boolean {
    return this.#clients.size === 0;
  }

  admit({ req, env: { outgoing } }: Call, firstEvents: readonly string[]): Response {
    const headers = { 'Content-Type': 'text/event-stream' };
    if (req.method === 'HEAD') return new Response(null, { headers });
    outgoing.writeHead(200, headers).write(`retry: ${RETRY_MILLISECONDS}\n\n${firstEvents.join('')}`);
    this.#clients.add(outgoing.once('close', () => this.#clients.delete(outgoing)));
    return RESPONSE_ALREADY_SENT;
  }

  /** A client that has stopped reading is cut off; it catches up when it reconnects. */
  send(event: string): void {
    for (const client of this.#clients) {
      if (client.writableLength > MOST_UNREAD_BYTES) client.destroy();
      else client.write(event);
    }
  }
}
