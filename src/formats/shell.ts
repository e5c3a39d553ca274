/* What a report shows of a call's input by default: its programs, and no quote of the rest. */
import { isObject } from '../input/json.ts';

const MOST_PROGRAMS = 3;
const CHARACTERS_READ = 2000;
/** A quoted string, an operator, or a bare word. Quotes are consumed whole so that nothing in them is a program. */
const TOKEN = /(?:"(?:[^"\\]|\\[^])*(?:"|$)|'[^']*(?:'|$)|\\[^]|[<>]&|&>|[^\s"'\\;|&()`])+|[;|&\n()`]/g;
const PROGRAM = /^[\w][\w.+-]{0,39}$/;
const SUBCOMMAND = /^[a-z][a-z:-]{0,23}$/;
/** Words that come before a program without being one. */
const PREFIXES = new Set(
  'sudo env time timeout nohup exec command if then else elif while until do ! {'.split(' '),
);
const NOT_WORTH_NAMING = new Set('cd export set source for case fi done esac true'.split(' '));
/** Only for these is the second word a subcommand. For `echo` or `grep` it is the user's own text. */
const HAS_SUBCOMMANDS = new Set(
  `git gh npm npx pnpm yarn bun deno cargo go pip pip3 uv poetry conda docker podman kubectl helm terraform
   make just mvn gradle gradlew dotnet swift bundle rails rake mix composer brew apt apt-get systemctl aws gcloud az`.split(
    /\s+/,
  ),
);
const SHORTEST_ECHO = 8;
/** Shorter lines, such as `return x;`, turn up in errors by chance. */
const SHORTEST_ECHOED_LINE = 12;
/** A step's summary shows these anyway. */
const SHOWN_FIELDS = new Set(['file_path', 'notebook_path', 'path', 'workdir', 'subagent_type', 'skill']);
/** An option, a file, or a word that an error may use by chance. */
const HARMLESS_ARGUMENT = /^(?:-[\w-]*|[a-z]+|[\w@~.-]*\/[\w@./-]*|[\w.-]+\.[a-z]\w{0,5})$/;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|cookie|credential/i;
const VALUE_FOLLOWS = /^\w*\\?["']?\s*[=:]|^[A-Z ]*-----/;

/** The programs and subcommands of a shell command, as in "npm test, git push", and none of its arguments. */
export function programsOf(command: string): string | undefined {
  const programs = new Set<string>();
  let words: string[] = [];
  for (const token of [...tokensOf(command), ';']) {
    if (!/^[;|&\n()`]$/.test(token)) {
      words.push(token);
      continue;
    }
    const program = describeProgram(words);
    if (program) programs.add(program);
    words = [];
  }
  const named = [...programs].slice(0, MOST_PROGRAMS).join(', ');
  return programs.size > MOST_PROGRAMS ? `${named}, …` : named || undefined;
}

/** Puts `[input]` where an error quotes its call's input: a text, a line of one, or a command's argument. */
export function withoutInput(error: string, input: unknown): string {
  return [...new Set(possibleEchoes(input))]
    .sort((a, b) => b.length - a.length)
    .reduce(
      (rest, echo) =>
        rest.replaceAll(echo, (_echo, at: number) => {
          // A secret is recognised by the name before it, so a search for that name must not remove it.
          const namesSecret =
            SECRET_NAME.test(echo.slice(-30)) &&
            VALUE_FOLLOWS.test(rest.slice(at + echo.length, at + echo.length + 80));
          return namesSecret ? echo : '[input]';
        }),
      error,
    );
}

function* possibleEchoes(input: unknown): Generator<string> {
  const pending = [input];
  while (pending.length > 0) {
    const value = pending.pop();
    if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isObject(value)) {
      for (const [field, item] of Object.entries(value)) {
        if (field === 'command' && typeof item === 'string') pending.push(hiddenPartsOf(item));
        else if (!SHOWN_FIELDS.has(field)) pending.push(item);
      }
    } else if (typeof value === 'string' && value.trim().length >= SHORTEST_ECHO) {
      yield* [value.trim(), JSON.stringify(value).slice(1, -1)];
      // A patch's lines are quoted without their signs.
      const lines = value.split('\n').map((line) => line.replace(/^[+-]/, '').trim());
      yield* lines.filter((line) => line.length >= SHORTEST_ECHOED_LINE);
    }
  }
}

function hiddenPartsOf(command: string): string[] {
  const shown = programsOf(command) ?? '';
  const values = tokensOf(command).map((word) =>
    word.replace(/^[\w-]+=/, '').replace(/^(['"])([^]*)\1$/, '$2'),
  );
  return [command, ...values.filter((value) => !HARMLESS_ARGUMENT.test(value))].filter(
    (part) => !shown.includes(part),
  );
}

function tokensOf(command: string): string[] {
  // What follows a here-document's opening, or a comment mark, is text.
  const [code = ''] = command
    .slice(0, CHARACTERS_READ)
    .replace(/(^|\s)#.*/g, '$1')
    .split('<<', 1);
  return code.match(TOKEN) ?? [];
}

function describeProgram(words: readonly string[]): string | undefined {
  const start = words.findIndex((word) => !PREFIXES.has(word) && !/^(?:\w+=|-|\d)/.test(word));
  const program = words[start]?.split('/').at(-1) ?? '';
  if (!PROGRAM.test(program) || NOT_WORTH_NAMING.has(program)) return undefined;
  const [next = '', afterNext = ''] = words.slice(start + 1, start + 3);
  if (/^python[\d.]*$/.test(program) && next === '-m' && PROGRAM.test(afterNext))
    return `${program} -m ${afterNext}`;
  if (!HAS_SUBCOMMANDS.has(program) || !SUBCOMMAND.test(next)) return program;
  return next === 'run' && SUBCOMMAND.test(afterNext) ? `${program} run ${afterNext}` : `${program} ${next}`;
}
