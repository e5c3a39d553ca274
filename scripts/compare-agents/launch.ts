// Starts a real agent with nothing of the user's: a scratch home folder, a dummy key, and the mock as its model.
import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startMockModel } from './mock-model.ts';
import type { RunnableAgent, Tree } from './trees.ts';

const TIMEOUT_MS = 180_000;

interface Call {
  args: string[];
  env: Record<string, string>;
}

const CALLS: Record<RunnableAgent, (url: string) => Call> = {
  claude: (url) => ({
    args: ['-p', 'Go.', '--allowedTools', 'Read', '--no-session-persistence'],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      // So that no skill loses its description.
      SLASH_COMMAND_TOOL_CHAR_BUDGET: '100000',
    },
  }),
  codex: (url) => ({
    args: [
      ...['exec', '--skip-git-repo-check', '--ephemeral'],
      ...[
        'model_provider="mock"',
        `model_providers.mock={name="mock",base_url="${url}/v1",env_key="MOCK_KEY"}`,
        'model="mock"',
        'analytics.enabled=false',
        'check_for_update_on_startup=false',
        'features.plugins=false',
      ].flatMap((setting) => ['-c', setting]),
      'Go.',
    ],
    env: { MOCK_KEY: 'dummy' },
  }),
  gemini: (url) => ({
    args: ['-p', 'Go.', '-m', 'gemini-2.5-pro'],
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'dummy',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
  }),
  copilot: (url) => ({
    args: ['-p', 'Go.', '--no-auto-update', '--disable-builtin-mcps'],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'mock',
    },
  }),
};

async function run(agent: RunnableAgent, { args, env }: Call, cwd: string, scratch: string): Promise<string> {
  const running = promisify(execFile)(agent, args, {
    cwd,
    timeout: TIMEOUT_MS,
    env: {
      PATH: process.env.PATH,
      HOME: join(scratch, 'home'),
      // Shared by the trees, so that an agent unpacks itself once.
      XDG_CACHE_HOME: join(scratch, '..', 'cache'),
      ...env,
    },
  });
  running.child.stdin!.end();
  return (await running).stdout;
}

export async function versionOf(agent: RunnableAgent, scratch: string): Promise<string> {
  const call = { args: ['--version'], env: CALLS[agent]('http://127.0.0.1').env };
  const folder = join(scratch, 'version');
  mkdirSync(join(folder, 'home'), { recursive: true });
  return /\d+\.\d+\.\d+/.exec(await run(agent, call, folder, folder))![0];
}

/** The agent's last request, which holds the whole conversation. The tree lies in `folder`. */
export async function lastRequest({ context, env }: Tree, folder: string): Promise<string> {
  const { agent, workdir, target } = context;
  const model = await startMockModel(target && join(folder, 'project', target));
  try {
    const call = CALLS[agent](model.url);
    Object.assign(call.env, { HTTP_PROXY: model.url, HTTPS_PROXY: model.url, NO_PROXY: '127.0.0.1' });
    for (const [name, path] of Object.entries(env)) call.env[name] = join(folder, path);
    const output = await run(agent, call, join(folder, 'project', workdir), folder);
    if (model.requests.length < (target ? 2 : 1)) throw new Error(`${agent} stopped early: ${output}`);
    return model.requests.at(-1)!;
  } finally {
    model.close();
  }
}
