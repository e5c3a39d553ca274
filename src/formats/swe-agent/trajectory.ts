/* SWE-agent. Each step is a thought, one command line and what it printed. */
import { actionOf } from '../../conversation/actions.ts';
import type { ThreadWriter } from '../../conversation/index.ts';
import { stringOf } from '../../conversation/parts.ts';
import { readCommand } from '../../conversation/shell/index.ts';
import type { Action, At, TurnEnd } from '../../conversation/types.ts';
import { usageOf } from '../../conversation/usage.ts';
import { isObject, parseJson, type JsonObject } from '../../input/json.ts';
import type { RecordOf } from '../../input/validation.ts';

const WINDOW = /^\[File: (.+?) \(\d+ lines total\)\]/m;
const LINE_EDIT = /^edit (\d+):(\d+)[^\n]*\n([^]*?)\n?end_of_edit\s*$/;
const REJECTED =
  /^Your (?:proposed edit has introduced|edit was not applied|changes have NOT been applied)|^No replacement was performed|^EXECUTION FAILED/m;
const MISUSED =
  /^\s*(?:Usage: |No file open|Error: |Parameter `|Invalid `|The path \S+ (?:does not exist|is not an)|(?:File|Directory) .{1,300} not found|File already exists)/;
const ENDS: Record<string, TurnEnd> = {
  cost: { how: 'limit', limit: 'cost' },
  context: { how: 'limit', limit: 'context' },
  total_execution_time: { how: 'limit', limit: 'time' },
  command_timeout: { how: 'limit', limit: 'time' },
  api: { how: 'error', code: 'exit_api' },
  forfeit: { how: 'forfeit' },
  command: { how: 'forfeit' },
};

export function readTrajectory(thread: ThreadWriter, record: RecordOf<'swe-agent#trajectory'>, at: At): void {
  const { trajectory, history, info } = record;
  const { instance_cost: cost, tokens_sent: sent, tokens_received: received } = info.model_stats ?? {};
  const { agent } = objectIn(record.replay_config);
  const model = isObject(agent) && isObject(agent.model) ? stringOf(agent.model.name) : undefined;
  let workdir = stringOf(objectIn(trajectory[0]?.state).working_dir);
  thread.describe({
    version: info.swe_agent_version,
    model,
    cwd: workdir,
    cost,
    usage: usageOf(sent, received),
    lacks: ['times', 'exit codes'],
  });
  thread.attach('System prompt', history.find(({ role }) => role === 'system')?.content);
  thread.beginTurn(at);
  thread.prompt(at, history.find(({ role, is_demo: isDemo }) => role === 'user' && !isDemo)?.content);

  const editor = new Editor();
  for (const { thought, action: line = '', observation = '', state } of trajectory) {
    const command = line.trim();
    if (/^exit(?:_\w+)?$/.test(command)) continue;
    const { working_dir: folder, open_file: openFile } = objectIn(state);
    // Version 0 records the state before a step, as text, and version 1 the state after it.
    if (typeof state === 'string') workdir = stringOf(folder) ?? workdir;
    thread.respond(at);
    thread.say(at, 'answer', thought);
    const tool = command.split(/\s/, 1)[0]!;
    const own = editor.actionOf(tool, command, WINDOW.exec(observation)?.[1] ?? stringOf(openFile));
    if (command === '') thread.notice(at, { what: 'no-call' });
    else {
      thread.call(at, {
        tool: own ? tool : 'bash',
        input: command,
        action: own ?? { does: 'run', command, workdir },
      });
      const isRejected = own && (REJECTED.test(observation) || MISUSED.test(observation));
      thread.result(at, undefined, { output: observation, status: own && (isRejected ? 'failed' : 'ok') });
      if (own && !isRejected) editor.see(observation, own);
    }
    workdir = stringOf(folder) ?? workdir;
  }

  if (!info.exit_status) return;
  const cause = /exit_(\w+)/.exec(info.exit_status)?.[1];
  const otherwise: TurnEnd =
    info.exit_status === 'submitted'
      ? { how: 'answered' }
      : { how: 'crash', code: cause ? `exit_${cause}` : info.exit_status };
  thread.endTurn(at, cause !== undefined && Object.hasOwn(ENDS, cause) ? ENDS[cause]! : otherwise);
  thread.handIn(info.submission ?? '');
}

/** The agent's own tools. An edit names only line numbers, so what it replaces is known from the windows shown. */
class Editor {
  readonly #linesByFile = new Map<string, Map<number, string>>();

  /** Undefined for a shell command. */
  actionOf(tool: string, command: string, openFile = 'n/a'): Action | undefined {
    const args = (): string[] => readCommand(command).commands[0]?.args ?? [];
    const open = openFile === 'n/a' ? [] : [openFile];
    switch (tool) {
      case 'open':
        return { does: 'read', paths: args().slice(0, 1) };
      case 'goto':
      case 'scroll_up':
      case 'scroll_down':
        return { does: 'read', paths: open };
      case 'find_file':
      case 'search_dir':
      case 'search_file':
        return { does: 'search', folder: args()[1] ?? (tool === 'search_file' ? open[0] : undefined) };
      case 'create':
        return {
          does: 'edit',
          edits: args()
            .slice(0, 1)
            .map((path) => ({ path: openFile.endsWith(path) ? openFile : path, whole: '' })),
        };
      case 'insert':
        return { does: 'edit', edits: open.map((path) => ({ path, before: '', after: args()[0] ?? '' })) };
      case 'edit':
        return {
          does: 'edit',
          edits: open.map((path) => ({ path, ...this.#changeOf(path, command, args) })),
        };
      case 'str_replace_editor': {
        const [subcommand, path, ...words] = args();
        const options = words.flatMap((word, index) =>
          /^--\w+$/.test(word) ? [[word.slice(2), words[index + 1]]] : [],
        );
        return actionOf(tool, { ...Object.fromEntries(options), command: subcommand, path });
      }
      case 'submit':
        return { does: 'answer' };
      default:
        return undefined;
    }
  }

  see(observation: string, { does }: Action): void {
    const file = WINDOW.exec(observation)?.[1];
    if (file === undefined) return;
    const lines = (does === 'edit' ? undefined : this.#linesByFile.get(file)) ?? new Map<number, string>();
    for (const [, number, text] of observation.matchAll(/^(\d+):(.*)$/gm)) lines.set(Number(number), text!);
    this.#linesByFile.set(file, lines);
  }

  #changeOf(
    path: string,
    command: string,
    args: () => string[],
  ): { before: string; after: string } | undefined {
    const [, first, last, after] = LINE_EDIT.exec(command) ?? [];
    if (after === undefined) {
      const [search, replacement] = /^edit \d*:/.test(command) ? [] : args();
      return replacement === undefined ? undefined : { before: search!, after: replacement };
    }
    const shown = this.#linesByFile.get(path);
    if (!shown?.has(Number(first))) return undefined;
    const before: string[] = [];
    for (let number = Number(first); number <= Number(last) && shown.has(number); number++)
      before.push(shown.get(number)!);
    // A range may run past the end of a file that was shown whole.
    const isKnown = before.length > Number(last) - Number(first) || shown.has(1);
    return isKnown ? { before: before.join('\n'), after } : undefined;
  }
}

function objectIn(value: unknown): JsonObject {
  const parsed = typeof value === 'string' ? parseJson(value) : value;
  return isObject(parsed) ? parsed : {};
}
