export interface Word {
  /** Without its quotes. */
  value: string;
  /** The shell expands nothing in it. */
  isLiteral: boolean;
}

/** One program's call, as a parser finds it. */
export interface Invocation {
  /** The program first. */
  words: Word[];
  /** What stood before the program, and only starts it. */
  launchers?: Word[];
  /** Text that the command line itself feeds it: a here-document or here-string. */
  input?: string;
  /** The command before it in a pipeline. */
  pipedFrom?: Invocation;
  /** Where its standard output is redirected. */
  output?: { file: Word; appends: boolean };
  /** Where it runs, from where the command line started. Absent after a `cd` that cannot be followed. */
  folder?: string;
  canHideExit: boolean;
  /** It only makes an argument of another command, as in `-m "$(cat notes)"`. */
  isInArgument?: boolean;
}

/** "/usr/bin/git" and "git.exe" are "git". Empty if the shell works the name out. */
export function programOf([name]: readonly Word[]): string {
  const base = name?.value.split(/[\\/]/).at(-1) ?? '';
  return name?.isLiteral || (name?.value !== base && /^[\w.+-]+$/.test(base))
    ? base.replace(/\.(?:exe|cmd)$/i, '')
    : '';
}

export function valuesOf(words: readonly Word[]): string[] {
  return words.map(({ value }) => value);
}

/** The words that are neither an option nor the value of one that `takesValue`. */
export function operandsOf(args: readonly Word[], takesValue?: RegExp): Word[] {
  const operands: Word[] = [];
  for (let index = 0; index < args.length; index++) {
    const { value } = args[index]!;
    if (value === '--') return operands.concat(args.slice(index + 1));
    if (!value.startsWith('-')) operands.push(args[index]!);
    else if (takesValue?.test(value)) index++;
  }
  return operands;
}

export interface Options {
  /** Those that take the next word as their value. */
  valued?: RegExp;
  switches?: RegExp;
}

/** What follows the leading options. Nothing after an unknown one, since its value could pass for a program. */
export function afterOptions(args: readonly Word[], { valued, switches }: Options): Word[] {
  for (let index = 0; index < args.length; index++) {
    const { value } = args[index]!;
    if (value === '--') return args.slice(index + 1);
    if (!value.startsWith('-')) return args.slice(index);
    if (valued?.test(value)) index++;
    else if (!/^--[\w-]+=/.test(value) && !switches?.test(value)) break;
  }
  return [];
}

/** Matches any of these words whole. Each may be a pattern. */
export function oneOf(words: string): RegExp {
  return new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`);
}
