import { isObject } from '../../input/json.ts';
import { cutNote } from '../../redact/marks.ts';
import { programsOf } from '../shell.ts';

const KEPT_AT_EACH_END = 10_000;
const SHORTEST_ECHO = 8;
/** Shorter lines, such as `return x;`, turn up in errors by chance. */
const SHORTEST_ECHOED_LINE = 12;
const ECHO_MARK = '[input]';
const BOILERPLATE =
  /<\/?tool_use_error>| Note: your current working directory is .*?\.(?= Did you mean|<|$)/gm;
/** After these, the program quotes the text of an edit, or what the user typed on declining. */
const QUOTE_FOLLOWS =
  /^((?:String to replace not found|Found \d+ matches of the string).*)\n[^]*|^(The user doesn't want to [^.]*\.)[^]*/;
const COMMAND_DENIAL = /^(Permission to use \S+) with command [^]* (has been denied)/;
/** The step's summary shows these anyway. */
const SHOWN_FIELDS = new Set(['file_path', 'notebook_path', 'path', 'subagent_type', 'skill']);

/** Error text as a report may show it by default: bounded, without the call's input, and with relative paths. */
export function errorText(output: string, cwd: string | undefined, input?: unknown): string | undefined {
  let text = bothEnds(
    output.replace(BOILERPLATE, '').trim().replace(QUOTE_FOLLOWS, '$1$2').replace(COMMAND_DENIAL, '$1 $2'),
  );
  for (const echo of possibleEchoes(input)) text = text.replaceAll(echo, ECHO_MARK);
  // A slice would keep the whole output alive; this makes a copy.
  return Buffer.from(withoutFolder(text, cwd)).toString() || undefined;
}

/** Cuts between lines, or else between words: half a secret would not be recognised. */
function bothEnds(text: string): string {
  if (text.length <= 2 * KEPT_AT_EACH_END) return text;
  const start = text.slice(0, KEPT_AT_EACH_END);
  const end = text.slice(-KEPT_AT_EACH_END);
  const head = start.slice(0, Math.max(0, start.lastIndexOf(start.includes('\n') ? '\n' : ' ')));
  const tail = end.includes('\n') ? end.slice(end.indexOf('\n') + 1) : '';
  return [head, cutNote(text.length - head.length - tail.length, 'character'), tail].join('\n').trim();
}

/** Each text of the input, whole, as JSON and line by line; the longest first. */
function possibleEchoes(input: unknown): string[] {
  const echoes = new Set<string>();
  const pending = [input];
  while (pending.length > 0) {
    const value = pending.pop();
    if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isObject(value)) {
      for (const [field, item] of Object.entries(value)) {
        const isBareCommand = field === 'command' && typeof item === 'string' && programsOf(item) === item;
        if (!SHOWN_FIELDS.has(field) && !isBareCommand) pending.push(item);
      }
    } else if (typeof value === 'string' && value.trim().length >= SHORTEST_ECHO) {
      echoes.add(value.trim()).add(JSON.stringify(value).slice(1, -1));
      for (const line of value.split('\n'))
        if (line.trim().length >= SHORTEST_ECHOED_LINE) echoes.add(line.trim());
    }
  }
  return [...echoes].sort((a, b) => b.length - a.length);
}

function withoutFolder(text: string, cwd: string | undefined): string {
  const folder = cwd?.replace(/[\\/]$/, '');
  if (!folder) return text;
  const spellings = folder
    .split(/[\\/]/)
    .map((name) => name.replace(/[.*+?^${}()|[\]]/g, '\\$&'))
    .join('[\\\\/]{1,2}');
  const mention = new RegExp(
    `(?:file://|(?<![\\w.-]))${spellings}(?:([\\\\/]{1,2})(?=[\\w.@])|(?![\\w-]|\\.\\w))`,
    'g',
  );
  return text.replace(mention, (_mention, separator?: string) => (separator ? '' : '.'));
}
