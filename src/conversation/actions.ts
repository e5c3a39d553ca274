/* Agents give their tools much the same names and fields, so one table serves them all. */
import { isObject, type JsonObject } from '../input/json.ts';
import { editsOfPatch, type Edit } from './edits.ts';
import { stringOf } from './parts.ts';
import type { Action } from './types.ts';

type Reader = (fields: JsonObject, input: unknown) => Action | undefined;

const first = (fields: JsonObject, names: string): unknown =>
  names
    .split(' ')
    .map((name) => fields[name])
    .find((value) => value !== undefined && value !== null);
const text = (fields: JsonObject, names: string): string | undefined => {
  const value = first(fields, names);
  return typeof value === 'string' ? value : undefined;
};
const pathIn = (fields: JsonObject): string | undefined =>
  stringOf(first(fields, 'file_path filePath notebook_path absolute_path target_file path filename file'));

const run: Reader = (fields, input) => {
  const command = commandOf(first(fields, 'command cmd commands keystrokes script') ?? input);
  if (command === undefined) return undefined;
  return { does: 'run', command, workdir: text(fields, 'workdir working_directory cwd dir_path directory') };
};

const powershell: Reader = (fields, input) => {
  const action = run(fields, input);
  return action?.does === 'run' ? { ...action, dialect: 'powershell' } : undefined;
};

const read: Reader = (fields) => {
  const paths = [fields.paths ?? pathIn(fields)].flat().flatMap((path) => stringOf(path) ?? []);
  return { does: 'read', paths };
};

const search: Reader = (fields) => ({
  does: 'search',
  folder: stringOf(first(fields, 'path dir_path directory')),
});

const edit: Reader = (fields) => {
  const path = pathIn(fields);
  if (path === undefined) return { does: 'edit', edits: [] };
  const changes = Array.isArray(fields.edits) ? fields.edits.filter(isObject) : [fields];
  return { does: 'edit', edits: changes.map((change) => editOf(path, change)) };
};

const patch: Reader = (fields, input) => ({
  does: 'edit',
  edits: editsOfPatch(text(fields, 'input patch patchText diff') ?? stringOf(input) ?? ''),
});

/** Anthropic's text editor, and its many copies. */
const editor: Reader = (fields, input) => (fields.command === 'view' ? read : edit)(fields, input);

const delegate: Reader = (fields) => {
  const task = text(fields, 'prompt message task');
  return task === undefined
    ? undefined
    : { does: 'delegate', task, agent: text(fields, 'subagent_type agent_type') };
};

/** Known by a field too, since a shop's `update_plan` is real work. */
const planning: Reader = (fields) =>
  Array.isArray(first(fields, 'todos todoList plan task_list')) || text(fields, 'thought subject taskId')
    ? { does: 'other', isPlanning: true }
    : undefined;

/** Names are in lower case, with letters only. */
const TOOLS: [names: string, Reader][] = [
  [
    `bash sh shell exec terminal execcommand shellcommand localshell containerexec runshellcommand runcommand
     runshell runbash runterminalcmd runterminalcommand runinterminal executebash executecommand bashcommand`,
    run,
  ],
  ['powershell', powershell],
  [
    'read readfile readtextfile readmanyfiles readmultiplefiles view viewfile viewimage openfile notebookread',
    read,
  ],
  [
    `glob grep ls list listdir listdirectory listfiles findfiles filesearch grepsearch grepfiles searchfiles
     searchfilecontent codebasesearch`,
    search,
  ],
  [
    'edit multiedit editfile replace strreplace searchreplace replaceinfile notebookedit write writefile writetofile createfile',
    edit,
  ],
  ['applypatch patch', patch],
  ['strreplaceeditor strreplacebasededittool texteditor fileeditor', editor],
  ['agent task spawnagent', delegate],
  ['structuredoutput submit finish finalanswer attemptcompletion', () => ({ does: 'answer' })],
  ['todowrite writetodos managetodolist updateplan tasktracker taskcreate taskupdate think', planning],
  ['skill', (fields) => ({ does: 'other', skill: text(fields, 'skill name') })],
];

const READERS = new Map(TOOLS.flatMap(([names, reader]) => names.split(/\s+/).map((name) => [name, reader])));

/** `input` is parsed. An adapter adds what only its producer has. */
export function actionOf(tool: string, input: unknown): Action {
  const reader = READERS.get(tool.toLowerCase().replace(/[^a-z]/g, ''));
  return reader?.(isObject(input) ? input : {}, input) ?? { does: 'other' };
}

function editOf(path: string, change: JsonObject): Edit {
  const before = text(change, 'old_string oldString old_str oldText old_text old from search find');
  const after = text(change, 'new_string newString new_str newText new_text insert_text new to replace');
  if (before !== undefined || after !== undefined) return { path, before: before ?? '', after: after ?? '' };
  const whole = text(change, 'content contents file_text text');
  return whole === undefined ? { path } : { path, whole };
}

/** Some tools take a list of arguments in place of a command line. */
function commandOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return typeof command === 'string' ? command : undefined;
  const words = command.filter((word) => typeof word === 'string');
  if (/(?:sh|powershell)(?:\.exe)?$/i.test(words[0] ?? '') && /^-(?:l?c|command)$/i.test(words.at(-2) ?? ''))
    return words.at(-1);
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}
