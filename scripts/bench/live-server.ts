import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { LIVE_ROUTES, type LiveMessage, type LiveState } from '../../src/report/live.ts';
import type { ReportPatch } from '../../src/report/patch.ts';
import { BIN } from './workspace.ts';

const ANSWER_WITH_CPU_TIME = `data:text/javascript,process.on("message",()=>process.send(process.cpuUsage()))`;

export interface Server {
  url: string;
  /** What a page is given first. */
  blocks: string[];
  /** Emits `patch`, with the patch and the bytes of its message. */
  stream: EventEmitter<{ patch: [ReportPatch, number] }>;
  /** In milliseconds, of all its threads. */
  cpuTime(): Promise<number>;
  stop(): void;
}

/** Runs the `serve` command, and listens to it as a page does. */
export async function serve(path: string): Promise<Server> {
  const child = spawn(
    process.execPath,
    ['--import', ANSWER_WITH_CPU_TIME, BIN, 'serve', path, '--port', '0'],
    {
      stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
    },
  );
  const kill = (): void => void child.kill('SIGKILL');
  process.once('exit', kill);
  const [url] = (await once(createInterface(child.stdout!), 'line')) as [string];
  const { revision, blocks } = (await (await fetch(new URL(LIVE_ROUTES.state, url))).json()) as LiveState;
  const request = get(new URL(`${LIVE_ROUTES.stream}?revision=${revision}`, url));
  const [response] = (await once(request, 'response')) as [IncomingMessage];

  const stream: Server['stream'] = new EventEmitter();
  const lines = createInterface(response).on('line', (line) => {
    if (!line.startsWith('data:')) return;
    const message = JSON.parse(line.slice('data:'.length)) as LiveMessage;
    if (message.type === 'patch') stream.emit('patch', message.patch, Buffer.byteLength(line));
  });
  return {
    url,
    blocks,
    stream,
    async cpuTime() {
      child.send('');
      const [{ user, system }] = (await once(child, 'message')) as [NodeJS.CpuUsage];
      return (user + system) / 1000;
    },
    stop() {
      lines.close();
      response.destroy();
      process.off('exit', kill);
      kill();
    },
  };
}
