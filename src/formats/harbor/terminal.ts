/* Terminus types into one terminal, and gets one screen for all that it typed. The shell's prompts divide that up. */
import { sum } from '../../common/collections.ts';
import type { ThreadWriter } from '../../conversation/index.ts';
import { numberOf, textOf } from '../../conversation/parts.ts';
import type { At } from '../../conversation/types.ts';
import { isObject, parseJson } from '../../input/json.ts';
import type { RecordOf } from '../../input/validation.ts';

interface Keystrokes {
  typed: string[];
  isComplete: boolean;
  /** How long the harness waited before it took the screen. */
  waited: number;
}

interface Command {
  id: string;
  text: string;
}

/** What follows one prompt. The first of a screen has none. */
interface Stretch {
  echo?: string;
  lines: string[];
}

const PROMPT = /^(?:\([^)]{1,60}\) )?[\w.-]{1,40}@[\w.-]{1,70}:([^#$]{1,300})[#$](?: (.*))?$/;
const ENDS_IN_PROMPT = /(?:^|[^#])[#$]$/;
const ASKS_FOR_INPUT = /[>:?\]]$|^\(\w+\)$/;
const HEADING = /^(?:New Terminal Output|Current Terminal Screen):\n/m;
const CONFIRMATION = 'Are you sure you want to mark the task as complete?';
const KEY = /^(?:[CM]-\S+|Escape|Tab|Up|Down|Left|Right|Space|BSpace)\n?$/;
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*['"\\]?([A-Za-z_]\w*)/;
/** A longer line wraps. */
const ECHO_COMPARED = 40;
/** Older commands have left the screen. */
const MOST_ON_SCREEN = 100;
const LONGEST_WAIT_SECONDS = 60;

/** With `raw_content`, a step holds the model's JSON in place of calls. */
export function keystrokesOf({
  tool_calls: calls,
  message,
}: RecordOf<'harbor#trajectory'>['steps'][number]): Keystrokes | undefined {
  const text = textOf(message);
  const written = calls ? undefined : parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  const commands: unknown[] = isObject(written)
    ? [written.commands].flat()
    : (calls ?? []).map((call) => call.arguments);
  const typed = commands.flatMap((each) =>
    isObject(each) && typeof each.keystrokes === 'string' ? each.keystrokes : [],
  );
  const isComplete = isObject(written)
    ? written.task_complete === true
    : !!calls?.some((call) => call.function_name === 'mark_task_complete');
  const hasOtherTools = (calls?.length ?? 0) > typed.length + Number(isComplete);
  return hasOtherTools ? undefined : { typed, isComplete, waited: sum(commands.map(waitOf)) };
}

function waitOf(command: unknown): number {
  const seconds = isObject(command) ? (numberOf(command.duration) ?? 0) : 0;
  return Math.round(Math.min(Math.max(seconds, 0), LONGEST_WAIT_SECONDS) * 1000);
}

export class Terminal {
  /** Those that no prompt has followed yet. */
  #running: Command[] = [];
  #serial = 0;
  #workdir?: string;
  #lastLine = '';
  /** Of a here-document that is being typed. */
  #delimiter?: string;

  constructor(private readonly thread: ThreadWriter) {}

  /** The task ends with the first screen. */
  begin(task: string): void {
    this.#workdir ??= folderIn(task.trimEnd().split('\n').at(-1)!);
    this.thread.describe({ cwd: this.thread.about.cwd ?? this.#workdir });
  }

  type(typedAt: At, at: At, { typed, isComplete }: Keystrokes, shown = ''): void {
    const { thread } = this;
    const [warnings, screen = ''] = HEADING.test(shown) ? shown.split(HEADING) : ['', shown];
    const lines = screen.split(CONFIRMATION)[0]!.trim().split(/\r?\n/);
    const stretches = stretchesOf(lines);
    const echoes = new Set(stretches.map(({ echo }) => echo?.slice(0, ECHO_COMPARED).trim()));
    const isAsked = this.#running.length > 0 && ASKS_FOR_INPUT.test(this.#lastLine);
    const commands = this.#running;
    const others: string[] = [];
    let interrupted: Command[] = [];
    thread.withhold('prompt', warnings);
    for (const { text, isText } of this.#joined(typed)) {
      const id = `keys ${++this.#serial}`;
      const isKeys = isText || KEY.test(text) || (isAsked && !echoes.has(echoOf(text)));
      const isWait = text.trim() === '';
      const action = isWait
        ? ({ does: 'poll', handle: '' } as const)
        : isKeys
          ? ({ does: 'other' } as const)
          : ({ does: 'run', command: text.trimEnd(), workdir: this.#workdir } as const);
      thread.call(typedAt, {
        id,
        tool: isWait ? 'wait' : isKeys ? 'keystrokes' : 'bash_command',
        input: text,
        action,
      });
      if (action.does === 'run') commands.push({ id, text });
      else others.push(id);
      if (text.trim() === 'C-c') interrupted = commands.slice(-MOST_ON_SCREEN);
    }

    this.#lastLine = lines.at(-1) || this.#lastLine;
    this.#workdir = folderIn(this.#lastLine) ?? this.#workdir;
    const isIdle = lines.at(-1) !== '' && ENDS_IN_PROMPT.test(this.#lastLine);
    const visible = commands.splice(-MOST_ON_SCREEN);
    const { outputs, lastEchoed } = outputsOf(visible, stretches);
    this.#running = [];
    for (const [index, command] of visible.entries()) {
      const isStopped = interrupted.includes(command);
      const isOver = isIdle || index < lastEchoed;
      const status = isOver ? (isStopped ? 'interrupted' : undefined) : 'running';
      thread.result(at, command.id, { status, output: outputs[index] || undefined });
      if (!isOver) this.#running.push(command);
    }
    for (const { id } of commands) thread.result(at, id, { status: 'running' });
    for (const id of others) thread.result(at, id, { status: 'ok' });
    if (!outputs.some(Boolean)) thread.withhold('output', outputOf(stretches));
    if (!isComplete) return;
    // The harness asks once whether the agent is sure.
    const id = `keys ${++this.#serial}`;
    const isFinal = !shown.includes(CONFIRMATION);
    thread.call(at, {
      id,
      tool: 'mark_task_complete',
      input: id,
      action: { does: isFinal ? 'answer' : 'other' },
    });
    thread.result(at, id, { status: 'ok' });
  }

  /** A line, or a here-document, can be typed in pieces. `isText` is the rest of one from an earlier step. */
  #joined(typed: readonly string[]): { text: string; isText: boolean }[] {
    const joined: { text: string; isText: boolean }[] = [];
    let goesOn = false;
    for (const keys of typed) {
      const text = keys === 'Enter' || keys === 'C-m' ? '\n' : keys;
      const isKey = KEY.test(text);
      if (goesOn && !isKey) joined.at(-1)!.text += text;
      else joined.push({ text, isText: this.#delimiter !== undefined });
      for (const line of text.split('\n'))
        if (this.#delimiter === undefined) this.#delimiter = HERE_DOCUMENT.exec(line)?.[1];
        else if (line.trim() === this.#delimiter || isKey) this.#delimiter = undefined;
      goesOn =
        !isKey &&
        text !== '' &&
        (this.#delimiter !== undefined || !text.endsWith('\n') || text.endsWith('\\\n'));
    }
    return joined;
  }
}

function folderIn(line: string): string | undefined {
  const folder = PROMPT.exec(line)?.[1];
  return folder?.startsWith('/') ? folder : undefined;
}

function echoOf(text: string): string {
  return text.trim().split('\n', 1)[0]!.slice(0, ECHO_COMPARED).trim();
}

function stretchesOf(lines: readonly string[]): Stretch[] {
  const stretches: Stretch[] = [{ lines: [] }];
  for (const line of lines) {
    const prompt = PROMPT.exec(line);
    if (prompt) stretches.push({ echo: prompt[2]?.trim() ?? '', lines: [] });
    else stretches.at(-1)!.lines.push(line);
  }
  return stretches;
}

/** From the end, since a screen can still show an earlier run of the same command. */
function outputsOf(
  commands: readonly Command[],
  stretches: readonly Stretch[],
): { outputs: string[]; lastEchoed: number } {
  const outputs = commands.map(() => '');
  let rest = stretches;
  let firstEchoed = commands.length;
  let lastEchoed = -1;
  for (const [index, { text }] of [...commands.entries()].reverse()) {
    const typed = echoOf(text);
    const start = rest.findLastIndex(({ echo }) => echo?.slice(0, ECHO_COMPARED).trim() === typed);
    if (start < 0) continue;
    outputs[index] = outputOf(rest.slice(start), text);
    rest = rest.slice(0, start);
    firstEchoed = index;
    lastEchoed = Math.max(lastEchoed, index);
  }
  // What is left above is from the command whose own line has scrolled away, unless another's prompt heads it.
  const { text } = commands[firstEchoed - 1] ?? {};
  if (text !== undefined)
    outputs[firstEchoed - 1] = outputOf(
      rest.slice(rest.findLastIndex(({ echo }) => !!echo && !text.includes(echo)) + 1),
      text,
    );
  return { outputs, lastEchoed };
}

/** Without the terminal's echo of further lines of the command. */
function outputOf(stretches: readonly Stretch[], command = ''): string {
  const typed = new Set(command.split('\n').map((line) => `> ${line}`.slice(0, ECHO_COMPARED).trimEnd()));
  return stretches
    .flatMap(({ lines }) =>
      lines.slice(
        lines.findLastIndex((line) => line !== '>' && typed.has(line.slice(0, ECHO_COMPARED).trimEnd())) + 1,
      ),
    )
    .join('\n')
    .trim();
}
