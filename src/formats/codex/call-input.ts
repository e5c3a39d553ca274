import { isObject, parseJson, type JsonObject } from '../../input/json.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Intake } from '../../redact/intake.ts';
import { programsOf } from '../shell.ts';
import { filesPatchedBy, filesReadBy } from './files.ts';
import type { Item } from './records.ts';

const SHELL_TOOLS = new Set(['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec']);
const PATCH_COMMAND = /^(?:cd \S+ && )?apply_?patch\b/;
/** How a code-mode script runs a command. */
const SCRIPTED_COMMAND = /\bexec_command\(\s*\{\s*"?cmd"?\s*:\s*("(?:[^"\\\n]|\\.){0,2000}")/g;

export interface CallInput {
  evidence: Evidence;
  /** What an error must not quote. */
  hidden: unknown;
  programs?: string;
  workdir?: string;
  /** Paths as the call gives them; so is `read`. */
  patched?: string[];
  read?: string[];
  /** The running command or script that the call addresses. */
  polls?: string;
}

export function readCallInput(name: string, item: Item, intake: Intake): CallInput {
  const raw = item.arguments ?? item.input ?? item.action;
  const input = typeof item.arguments === 'string' ? (parseJson(item.arguments) ?? raw) : raw;
  const fields = isObject(input) ? input : {};
  const workdir = stringOf(fields.workdir ?? fields.working_directory);
  const command = SHELL_TOOLS.has(name) ? commandOf(fields.cmd ?? fields.command) : undefined;

  const patch = name === 'apply_patch' ? stringOf(fields.input ?? input) : patchIn(command);
  if (patch !== undefined)
    return {
      evidence: intake.content('Patch', 'input', patch, 'diff'),
      hidden: patch,
      workdir,
      patched: filesPatchedBy(patch),
    };
  if (command !== undefined) {
    const evidence = intake.content('Command', 'input', command, 'bash');
    return {
      evidence,
      hidden: { command },
      workdir,
      programs: programsOf(command),
      read: filesReadBy(command),
    };
  }
  if (name === 'exec' && typeof input === 'string') {
    const scripted = commandsOfScript(input);
    const evidence = intake.content('Script', 'input', input, 'js');
    return { evidence, hidden: [input, { command: scripted }], programs: programsOf(scripted) };
  }
  if (name === 'spawn_agent' && typeof fields.message === 'string')
    return { evidence: intake.content('Task', 'prompt', fields.message, 'markdown'), hidden: fields.message };

  const evidence = intake.content('Input', 'input', input);
  if (name === 'view_image' && typeof fields.path === 'string')
    return { evidence, hidden: input, read: [fields.path] };
  return { evidence, hidden: input, polls: polledBy(name, fields) };
}

function polledBy(name: string, fields: JsonObject): string | undefined {
  if (name === 'write_stdin') return `session ${String(fields.session_id)}`;
  return name === 'wait' ? `cell ${String(fields.cell_id)}` : undefined;
}

/** Older tools give an argument list, usually `bash -lc <script>`. */
function commandOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return stringOf(command);
  const words = command.filter((word) => typeof word === 'string');
  if (
    /(?:sh|sh\.exe|powershell(?:\.exe)?)$/i.test(words[0] ?? '') &&
    /^-(?:l?c|command)$/i.test(words.at(-2) ?? '')
  )
    return words.at(-1);
  if (PATCH_COMMAND.test(words[0] ?? '')) return words.join('\n');
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoted(word))).join(' ');
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function patchIn(command: string | undefined): string | undefined {
  return command !== undefined && PATCH_COMMAND.test(command) ? command : undefined;
}

function commandsOfScript(script: string): string {
  const commands = [...script.matchAll(SCRIPTED_COMMAND)].map(([, literal]) => stringOf(parseJson(literal!)));
  return commands.join('\n');
}

function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
