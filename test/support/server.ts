import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { BIN } from './command.ts';
import { folderWith } from './files.ts';

/**
 * Starts the built `serve` on a free port, unless `args` name one, and stops it after the test.
 * Its home folder is empty unless `env` names another. `url` ends with a slash.
 */
export async function serve(args, { cwd = folderWith(), env = {} } = {}) {
  const home = folderWith();
  const child = spawn(process.execPath, [BIN, 'serve', '--port', '0', ...args], {
    cwd,
    env: { ...process.env, HOME: home, USERPROFILE: home, ...env },
  });
  const stderr = text(child.stderr);
  const exited = once(child, 'exit');
  async function stop(signal = 'SIGTERM') {
    child.kill(signal);
    return { status: (await exited)[0], stderr: await stderr };
  }
  onTestFinished(() => stop('SIGKILL'));

  const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new Error(`The server did not start: ${await stderr}`);
  const { hostname, port } = new URL(url);

  /** Unlike `fetch`, this sends the path and the headers as they are written. */
  async function open(path, options = {}) {
    const [response] = await once(request({ hostname, port, path, ...options }).end(), 'response');
    return response;
  }

  async function ask(path, options?) {
    const response = await open(path, options);
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  /** The list fills as server-sent events arrive. */
  async function listen(path, options?) {
    const events = [];
    let fields = {};
    createInterface(await open(path, options))
      .on('line', (line) => {
        const [, name, value] = /^(\w+): (.*)$/s.exec(line) ?? [];
        if (name) return void (fields[name] = value);
        if (fields.data) events.push({ ...fields, data: JSON.parse(fields.data) });
        fields = {};
      })
      // A server that stops cuts its streams off.
      .on('error', () => {});
    return events;
  }

  const json = async (path, options?) => JSON.parse((await ask(path, options)).body);
  return { url, port, pid: child.pid, stop, open, ask, json, listen };
}
