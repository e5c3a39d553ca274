/** One call of the CLI, as its arguments describe it. */
export interface Command {
  /** The command words, without global options: "source add repo". */
  name: string;
  /** The name, free of dates and ids. */
  key: string;
  /** The first two. */
  words: string[];
  /** Help and version calls exit without an end event. */
  isHelp: boolean;
  /** A program other than Context CLI, whose words mean nothing to us. Its name starts with the program. */
  isOtherProgram?: true;
}

const GLOBALS_WITH_VALUE = new Set([
  '--workflow-revision',
  '--workflow-authority',
  '--workflow-resource-receipts',
]);
const GLOBAL_FLAG = '--workflow-managed';
const HELP_OPTIONS = new Set(['-h', '--help', '-V', '--version']);
/** These are taken for the command even after an unknown option, whose value they might otherwise be. */
const KNOWN_COMMANDS = new Set(['debug', 'entry', 'help', 'init', 'resource', 'run', 'source', 'status']);
const MASKED_VALUES = new Set(['<redacted>', '[redacted]']);
const MOST_WORDS = 3;
const PLAIN_WORD = /^[a-z][a-z-]*$/;
const SHORT_WORD = /^[\w./:-]{1,40}$/;
const DATE_OR_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{12,}|\d{4}-\d\d-\d\d|\d{6,}/g;

export function parseCommand(argv: readonly string[]): Command {
  const words: string[] = [];
  const options: string[] = [];
  let hasAllWords = false;
  let mayBeValue = false;
  for (let index = 0; index < argv.length && argv[index] !== '--'; index++) {
    const item = argv[index]!;
    if (item.startsWith('-')) {
      const option = optionName(item);
      if (GLOBALS_WITH_VALUE.has(option)) index += option === item ? 1 : 0;
      else if (option !== GLOBAL_FLAG) {
        options.push(option);
        hasAllWords = words.length > 0;
        mayBeValue = option === item;
      }
    } else if (words.length === 0) {
      if (!mayBeValue || KNOWN_COMMANDS.has(item)) words.push(item);
      mayBeValue = false;
    } else if (!hasAllWords) {
      const isPhase = words.length === 1 && words[0] === 'run';
      const isWord = isPhase || PLAIN_WORD.test(item);
      if (isWord) words.push(item);
      hasAllWords = isPhase || !isWord || words.length === MOST_WORDS;
    }
  }

  const help = options.find((option) => HELP_OPTIONS.has(option));
  const mode = help ?? (words[0] === 'run' && options.includes('--managed') ? '--managed' : undefined);
  const name = (mode ? [...words, mode] : words).join(' ') || (options[0] ?? '(no arguments)');
  const isHelp = help !== undefined || words.includes('help');
  return { name, key: name.replace(DATE_OR_ID, '*'), words: words.slice(0, 2), isHelp };
}

/** An action's `command` is one shell-quoted string that starts with the program's name. */
export function parseShellCommand(text: string, isOtherProgram = false): Command {
  const items = (text.match(/'[^']*'|\S+/g) ?? []).map((item) =>
    item[0] === "'" ? item.slice(1, -1) : item,
  );
  return isOtherProgram ? parseOtherCommand(items) : parseCommand(items.slice(1));
}

/** Named by the program and its first short words, as in "git status", "node --version" or "node build.js". */
export function parseOtherCommand([program = '', ...args]: readonly string[]): Command {
  const parts = [withoutFolder(program) || '(no program)'];
  for (const item of args.slice(0, MOST_WORDS - 1)) {
    const isOption = item.startsWith('-');
    const part = isOption ? optionName(item) : withoutFolder(item);
    if (/\s|:\/\//.test(item) || !SHORT_WORD.test(part) || (isOption && parts.length > 1)) break;
    parts.push(part);
    if (isOption) break;
  }
  const name = parts.join(' ');
  return { name, key: name.replace(DATE_OR_ID, '*'), words: [], isHelp: false, isOtherProgram: true };
}

/** An absolute path differs from machine to machine. */
function withoutFolder(path: string): string {
  return /^(?:[/~\\]|[A-Za-z]:\\)/.test(path) ? path.split(/[/\\]/).at(-1)! : path;
}

export function commandLine(argv: readonly string[]): string {
  return argv.map((item) => (item === '' || /[\s"']/.test(item) ? JSON.stringify(item) : item)).join(' ');
}

/** Each option with its value, so that a secret given as an argument is known when an error quotes it. */
export function optionValues(argv: readonly string[]): Record<string, string>[] {
  const pairs: Record<string, string>[] = [];
  argv.forEach((item, index) => {
    if (!item.startsWith('--') || item.startsWith('--workflow-')) return;
    const option = optionName(item);
    const value = option === item ? argv[index + 1] : item.slice(option.length + 1);
    if (value && !MASKED_VALUES.has(value) && !value.startsWith('--'))
      pairs.push({ [option.slice(2)]: value });
  });
  return pairs;
}

function optionName(item: string): string {
  const equals = item.indexOf('=');
  return equals < 0 ? item : item.slice(0, equals);
}
