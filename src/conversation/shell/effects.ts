/* What one program's call does to files. */
import { posix } from 'node:path';
import { editsOfPatch, type Edit } from '../edits.ts';
import { oneOf, operandsOf, programOf, valuesOf, type Invocation, type Word } from './command.ts';
import { fromSubcommand } from './label.ts';
import { pathIn } from './paths.ts';

export interface Effect {
  /** `nothing` is for a `cd`, an `echo` or a filter in a pipeline. */
  does: 'run' | 'read' | 'search' | 'edit' | 'nothing';
  reads?: string[];
  edits?: Edit[];
}

type Handler = (args: Word[], command: Invocation) => Effect;

const RUN: Effect = { does: 'run' };
const SEARCH: Effect = { does: 'search' };
const NOTHING: Effect = { does: 'nothing' };
const PRINTS_TEXT = oneOf('echo printf cat write-output');
const GREP = oneOf('[ef]?grep rg ag ack select-string findstr');
const SED_SCRIPT = oneOf('-[a-hj-zA-Z]*[ef] --expression --file');
const PERL_SCRIPT = oneOf('-[\\dalnpsw]*[eE]');
const CMDLET_VALUE =
  /^-(?:encoding|value|inputobject|totalcount|head|first|tail|last|erroraction|width|filter|include|exclude)$/i;

/** By the program's name in lower case, since PowerShell takes any. */
const HANDLERS: [RegExp, Handler][] = [
  [oneOf('cd pushd popd set-location pwd true : set export'), () => NOTHING],
  [oneOf('echo printf write-output write-host'), () => NOTHING],
  [
    oneOf('sort uniq cut tr wc column jq awk (?:select|sort|measure)-object format-\\w+ out-(?:string|null)'),
    filter,
  ],
  [oneOf('cat bat'), printer()],
  [oneOf('nl'), printer(oneOf('-[bnsvw]'))],
  [oneOf('head tail'), printer(oneOf('-[nc] --lines --bytes'))],
  [oneOf('get-content gc'), printer(CMDLET_VALUE)],
  [GREP, (_, { pipedFrom }) => (pipedFrom ? NOTHING : SEARCH)],
  [oneOf('ls tree dir get-childitem gci'), () => SEARCH],
  [oneOf('find fd'), find],
  [oneOf('g?sed'), sed],
  [oneOf('perl'), perl],
  [oneOf('tee'), (args, command) => written(command, operandsOf(args), has(args, /^(?:-a|--append)$/))],
  [oneOf('set-content out-file'), (args, command) => setContent(args, command, has(args, /^-append$/i))],
  [oneOf('add-content'), (args, command) => setContent(args, command, true)],
  [oneOf('apply_?patch'), (args, command) => patched(command, inputOf(command) ?? args[0]?.value)],
  [oneOf('patch'), patch],
  [oneOf('rm unlink remove-item'), remove],
  [oneOf('mv'), (args, command) => copy(args, command, { deleted: true })],
  [oneOf('cp'), (args, command) => copy(args, command)],
  [oneOf('mkdir touch chmod'), () => ({ does: 'edit' })],
  [oneOf('git'), git],
];

export function effectOf(command: Invocation): Effect {
  const { words, output } = command;
  const program = programOf(words).toLowerCase();
  if (output && PRINTS_TEXT.test(program)) {
    const isCopy = program === 'cat' && operandsOf(words.slice(1)).length > 0;
    if (isCopy) return changed(command, [output.file]);
    const source = program === 'cat' ? command : { ...command, input: undefined, pipedFrom: command };
    return written(source, [output.file], output.appends);
  }
  const effect = HANDLERS.find(([name]) => name.test(program))?.[1](words.slice(1), command) ?? RUN;
  return output && effect.does !== 'edit' ? RUN : effect;
}

function has(args: readonly Word[], option: RegExp): boolean {
  return args.some(({ value }) => option.test(value));
}

function pathsOf({ folder }: Invocation, files: readonly Word[]): string[] {
  return files
    .flatMap((file) => pathIn(folder, file) ?? [])
    .filter((path) => !/^\/(?:dev|proc)\//.test(path));
}

function changed(command: Invocation, files: readonly Word[], how?: object): Effect {
  return { does: 'edit', edits: pathsOf(command, files).map((path) => ({ path, ...how })) };
}

function printed(command: Invocation, files: readonly Word[]): Effect {
  return files.length > 0 ? { does: 'read', reads: pathsOf(command, files) } : NOTHING;
}

function printer(takesValue?: RegExp): Handler {
  return (args, command) => printed(command, operandsOf(args, takesValue));
}

function filter(_: Word[], { pipedFrom }: Invocation): Effect {
  return pipedFrom ? NOTHING : RUN;
}

/** The text on its standard input, where the command line spells it out. */
function inputOf({ input, pipedFrom }: Invocation): string | undefined {
  if (input !== undefined || !pipedFrom) return input;
  const [program, args] = [programOf(pipedFrom.words), pipedFrom.words.slice(1)];
  if (program === 'cat' && args.length === 0) return pipedFrom.input;
  const isPlain = args.every(({ value, isLiteral }) => isLiteral && !/^-[neE]+$/.test(value));
  return program === 'echo' && isPlain ? `${valuesOf(args).join(' ')}\n` : undefined;
}

function written(command: Invocation, files: readonly Word[], appends: boolean): Effect {
  const { input, pipedFrom } = command;
  const isAuthored = pipedFrom && PRINTS_TEXT.test(programOf(pipedFrom.words).toLowerCase());
  // The saved output of a program is a log.
  if (input === undefined && pipedFrom && !isAuthored) return RUN;
  const text = inputOf(command);
  if (text === undefined) return changed(command, files);
  return changed(command, files, appends ? { before: '', after: text } : { whole: text });
}

function setContent(args: Word[], command: Invocation, appends: boolean): Effect {
  // A file's text comes second, unless the file is named later.
  const named = args.findIndex(({ value }) => /^-(?:literal|file)?path$/i.test(value));
  const files =
    named >= 0 ? args.slice(named + 1, named + 2) : args[0]?.value.startsWith('-') ? [] : args.slice(0, 1);
  return command.input === undefined && /^(?:set|add)/i.test(programOf(command.words))
    ? changed(command, files)
    : written(command, files, appends);
}

function find(args: Word[]): Effect {
  const acts = ({ value }: Word, index: number): boolean =>
    /^(?:-delete|--?exec.*|-ok.*|-[xX])$/.test(value) && !GREP.test(args[index + 1]?.value ?? '');
  return args.some(acts) ? RUN : SEARCH;
}

function sed(args: Word[], command: Invocation): Effect {
  // BSD's `-i` takes the backup's ending as a word of its own.
  const words = args.filter(
    ({ value }, index) => !(args[index - 1]?.value === '-i' && /^(?:\.\w+)?$/.test(value)),
  );
  const operands = operandsOf(words, SED_SCRIPT);
  const hasScriptOption = has(words, SED_SCRIPT) || has(words, /^(?:--(?:expression|file)=|-e.)/);
  const files = hasScriptOption ? operands : operands.slice(1);
  if (has(words, /^(?:-[nrEsuz]*i|--in-place)/)) return changed(command, files);
  if (files.length === 0) return filter(args, command);
  const printsLines =
    has(words, /^-n$/) && /^(?:[\d,+$p;\s]|\/[^/]*\/)+$/.test(operands[0]!.value.slice(0, 200));
  return printsLines && !hasScriptOption ? printed(command, files) : RUN;
}

function perl(args: Word[], command: Invocation): Effect {
  if (!has(args, /^-[\dalnpsw]*i/)) return RUN;
  return changed(command, operandsOf(args, PERL_SCRIPT).slice(has(args, PERL_SCRIPT) ? 0 : 1));
}

function patched({ folder }: Invocation, text: string | undefined): Effect {
  const edits = editsOfPatch(text ?? '').flatMap((edit) => {
    const path = pathIn(folder, { value: edit.path, isLiteral: true });
    return path ? [{ ...edit, path }] : [];
  });
  return { does: 'edit', edits };
}

function patch(args: Word[], command: Invocation): Effect {
  if (has(args, /^(?:--(?:dry-run|check|stat|numstat|cached|directory.*)|-d)$/)) return RUN;
  const effect = patched(command, inputOf(command));
  const isReversed = has(args, /^(?:-R|--reverse)$/);
  return isReversed ? { ...effect, edits: effect.edits?.map(({ path }) => ({ path })) } : effect;
}

function remove(args: Word[], command: Invocation): Effect {
  return changed(command, operandsOf(args, CMDLET_VALUE), { deleted: true });
}

function copy(args: Word[], command: Invocation, ofSources?: { deleted: true }): Effect {
  const sources = operandsOf(args);
  const target = sources.pop();
  if (!target || has(args, /^(?:-[a-z]*t|--target-directory.*)$/)) return { does: 'edit' };
  const isFolder = sources.length > 1 || /(?:^|\/)\.{0,2}$|^\/tmp$/.test(target.value);
  const targets = sources.map(({ value, isLiteral }) =>
    isFolder
      ? { value: `${target.value}/${posix.basename(value)}`, isLiteral: isLiteral && target.isLiteral }
      : target,
  );
  const removed = ofSources ? changed(command, sources, ofSources).edits! : [];
  return { does: 'edit', edits: removed.concat(changed(command, targets).edits!) };
}

function git(options: Word[], outer: Invocation): Effect {
  const [subcommand, ...args] = fromSubcommand(outer.words);
  const command = options[0]?.value === '-C' ? { ...outer, folder: pathIn(outer.folder, options[1]) } : outer;
  switch (subcommand?.value) {
    case 'grep':
    case 'ls-files':
      return SEARCH;
    case 'apply':
      return patch(args, command);
    case 'rm':
      return has(args, /^(?:--cached|-n|--dry-run)$/) ? RUN : remove(args, command);
    case 'mv':
      return copy(args, command, { deleted: true });
    case 'checkout':
      // Without `--`, a word may be a branch.
      return has(args, /^--$/) ? changed(command, args.slice(valuesOf(args).indexOf('--') + 1)) : RUN;
    case 'restore':
      if (has(args, /^(?:--staged|-S)$/) && !has(args, /^(?:--worktree|-W)$/)) return RUN;
      return changed(command, operandsOf(args, /^(?:-s|--source)$/));
    default:
      return RUN;
  }
}
