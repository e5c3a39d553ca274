/* Which files a call touched. */
import { posix } from 'node:path';
import { detached } from '../../input/detached.ts';
import { relativeTo } from '../logged-path.ts';

const ABSOLUTE = /^(?:[\\/~]|[A-Za-z]:)/;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const LONGEST_PLAIN_COMMAND = 2000;
/** After any of these, the words no longer say which file is meant. */
const NOT_PLAIN = /[<>`(#]|\\["';&|\s]|(?:^|[\s;&|])(?:cd|pushd)\s/;
const TOKEN = /(?:'[^']*'?|"[^"]*"?|[^\s;&|'"])+|[;&|\n]+/g;
const PLAIN_PATH = /^[^-$*?{[\\'"][^$*?{[\\'"]*$/;
/** Programs that print the files they are given, and their options that take a value. */
const READERS = new Map([
  ['cat', []],
  ['nl', ['-b', '-n', '-s', '-v', '-w']],
  ['head', ['-n', '-c']],
  ['tail', ['-n', '-c']],
  ['sed', []],
]);
const NAMES_READER = new RegExp([...READERS.keys()].join('|'));

/** `path`, given in `folder`, as seen from `cwd`. */
export function locate(cwd: string | undefined, folder: string | undefined, path: string): string {
  const portable = path.replaceAll('\\', '/');
  const isDirect =
    ABSOLUTE.test(path) || folder === undefined || folder === cwd || relativeTo(cwd, folder) === '.';
  const joined = posix.join(isDirect ? '' : folder.replaceAll('\\', '/'), portable);
  return detached(relativeTo(cwd, joined));
}

export function filesPatchedBy(patch: string): string[] {
  return [...patch.matchAll(PATCHED_FILE)].map(([, path]) => path!.trim());
}

/** The files that a plain `cat`, `sed -n` or the like prints. In doubt, none. */
export function filesReadBy(command: string): string[] {
  if (command.length > LONGEST_PLAIN_COMMAND || !NAMES_READER.test(command)) return [];
  const code = command.replace(/ 2>(?:&1|\/dev\/null)/g, '');
  if (NOT_PLAIN.test(code)) return [];
  const commands: string[][] = [[]];
  for (const token of code.match(TOKEN) ?? []) {
    if (/^[;&|\n]/.test(token)) commands.push([]);
    else commands.at(-1)!.push(token.replace(/^(['"])([^]*)\1$/, '$2'));
  }
  const files: string[] = [];
  for (const words of commands) files.push(...filesPrintedBy(words));
  return files.filter((path) => PLAIN_PATH.test(path));
}

function filesPrintedBy([program = '', ...words]: string[]): string[] {
  const optionsWithValue = READERS.get(program);
  if (!optionsWithValue) return [];
  if (program === 'sed') {
    const [option, script = '', ...files] = words;
    const printsLines = option === '-n' && /^[\d,$p; ]+$/.test(script);
    return printsLines && !files.some((word) => word.startsWith('-')) ? files : [];
  }
  return words.filter((_, index) => !optionsWithValue.includes(words[index - 1] ?? ''));
}
