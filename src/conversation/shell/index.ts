/* What a shell command does, from its text alone. */
import { unique } from '../../common/collections.ts';
import { detached } from '../../input/detached.ts';
import type { Edit } from '../edits.ts';
import { parseBash } from './bash.ts';
import { programOf, valuesOf, type Invocation } from './command.ts';
import { effectOf, type Effect } from './effects.ts';
import { labelOf, nameOf } from './label.ts';
import { hasCmdlet, hasHereString, parsePowerShell } from './powershell.ts';
import { scriptOf, unwrapped } from './wrappers.ts';

/** Holds the command's own text, so it is never published. */
export interface SimpleCommand {
  /** Without its folder, and without wrappers such as `sudo` and `npx`. Empty if the shell works it out. */
  program: string;
  /** The program as it was written: "./scripts/check.sh". */
  path: string;
  /** Its part of `programs`: "npm run build". */
  name?: string;
  args: string[];
  /** The wrappers, with their own arguments. */
  launchers: string[];
  /** Where it runs, from where the command line started, if that can be told. */
  folder?: string;
  /** Its here-document. */
  input?: string;
  /** It may fail while the whole command exits with 0: a pipe, `||` or `;` follows it. */
  canHideExit: boolean;
}

export interface CommandReading {
  /** Programs and subcommands, as in "npm test, tail". Never an argument. */
  programs?: string;
  /** Files that it prints. Like those of `edits`, they are absolute or start where the command does. */
  reads: string[];
  edits: Edit[];
  /** `run`, unless it only looks at files or changes them. */
  does: 'run' | 'read' | 'search' | 'edit';
  /** All its output, but for a complaint, is the text of files, commits or variables. */
  onlyPrints: boolean;
  commands: SimpleCommand[];
}

/** More than a model writes in one response. */
const LONGEST_COMMAND = 250_000;
/** SWE-agent's editor takes a file's text on the lines that follow, where it can pass for commands. */
const EDITOR_TEXT = /^(edit|insert)\b[^]*\nend_of_\w+/;
const MOST_NESTED_SHELLS = 3;
/** These run no code of the project, though no path tells what they print. */
const PRINTERS =
  /^(?:git (?:diff|log|show|blame|status)|cat|head|tail|less|more|zcat|strings|diff|sort|jq|yq|awk|env|printenv|false|test)$/;

/** Text that does not parse gives no program and no path. */
export function readCommand(command: string, dialect?: 'powershell'): CommandReading {
  const code = command.length > LONGEST_COMMAND ? '' : command.replace(EDITOR_TEXT, '$1');
  const all = invocationsOf(code, dialect === 'powershell', '.', 0);
  const own = all.filter(({ isInArgument }) => !isInArgument);
  const effects = own.map(effectOf);
  const reads = unique(effects.flatMap((effect) => effect.reads ?? [])).map(detached);
  const edits = effects
    .flatMap((effect) => effect.edits ?? [])
    .map((edit) => ({ ...edit, path: detached(edit.path) }));
  const programs = labelOf(own.map(({ words }) => words));
  const does = mainEffect(new Set(effects.map(({ does }) => does)), reads, edits);
  const onlyPrints =
    own.length > 0 &&
    own.every(
      ({ words }, index) =>
        !/^(?:run|edit)$/.test(effects[index]!.does) || PRINTERS.test(nameOf(words) ?? ''),
    );
  const commands = all.map(simplified);
  return { programs: programs && detached(programs), reads, edits, does, onlyPrints, commands };
}

function mainEffect(kinds: Set<Effect['does']>, reads: string[], edits: Edit[]): CommandReading['does'] {
  if (kinds.has('run')) return 'run';
  if (kinds.has('edit')) return edits.length > 0 ? 'edit' : 'run';
  if (reads.length > 0) return 'read';
  return kinds.has('search') ? 'search' : 'run';
}

function invocationsOf(
  text: string,
  isPowerShell: boolean,
  folder: string | undefined,
  depth: number,
): Invocation[] {
  const found = (isPowerShell ? parsePowerShell : parseEither)(text, folder) ?? [];
  return found.flatMap((outer) => {
    const written = outer.words;
    outer.words = unwrapped(written);
    outer.launchers = written.slice(0, written.length - outer.words.length);
    const script = depth < MOST_NESTED_SHELLS ? scriptOf(outer.words) : undefined;
    const inner = script ? invocationsOf(script.text, script.isPowerShell, outer.folder, depth + 1) : [];
    for (const command of inner) {
      command.canHideExit ||= outer.canHideExit;
      command.isInArgument ||= outer.isInArgument;
      command.launchers = [...outer.launchers, ...(command.launchers ?? [])];
    }
    return inner.length > 0 ? inner : [outer];
  });
}

/** Codex on Windows logs PowerShell as it logs Bash. */
function parseEither(text: string, folder: string | undefined): Invocation[] | undefined {
  if (hasHereString(text)) return parsePowerShell(text, folder);
  const commands = parseBash(text, folder);
  const code = commands?.map(({ words }) => valuesOf(words.slice(0, 2)).join(' ').split('\n', 1)[0]!);
  const isPowerShell = code
    ? code.some((start) => /^[A-Z$]/.test(start) && hasCmdlet(start))
    : hasCmdlet(text);
  return isPowerShell ? parsePowerShell(text, folder) : commands;
}

function simplified({ words, launchers = [], folder, input, canHideExit }: Invocation): SimpleCommand {
  const [path = '', ...args] = valuesOf(words);
  return {
    program: programOf(words),
    path,
    name: nameOf(words),
    args,
    launchers: valuesOf(launchers),
    folder,
    input,
    canHideExit,
  };
}
