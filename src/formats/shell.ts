import { detached } from '../input/detached.ts';

const MOST_PROGRAMS = 3;
const CHARACTERS_READ = 2000;
/** A comment, a word or an operator. A word takes its quotes and arrays whole, so that nothing in them is a program. */
const TOKEN =
  /#.*|(?:"(?:[^"\\]|\\[^])*(?:"|$)|'[^']*(?:'|$)|\\[^]|=\([^)]*\)?|[<>]&|&>|[^\s"'\\;|&()`])+|[;|&\n()`]/g;
const PROGRAM = /^[\w][\w.+-]{0,39}$/;
const SUBCOMMAND = /^[a-z][a-z:-]{0,23}$/;
/** Words that come before a program without being one. */
const PREFIXES = new Set(
  'sudo env time timeout nohup exec command if then else elif while until do ! {'.split(' '),
);
const OPTIONS_WITH_NAME = new Set(['-u', '--user', '-g', '--group']);
const NOT_WORTH_NAMING = new Set('cd export set source for case fi done esac true'.split(' '));
/** Only for these is the second word a subcommand. For `echo` or `grep` it is the user's own text. */
const HAS_SUBCOMMANDS = new Set(
  `git gh npm npx pnpm yarn bun deno cargo go pip pip3 uv poetry conda docker podman kubectl helm terraform
   make just mvn gradle gradlew dotnet swift bundle rails rake mix composer brew apt apt-get systemctl aws gcloud az`.split(
    /\s+/,
  ),
);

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

export function tokensOf(command: string): string[] {
  const start = command.length > CHARACTERS_READ ? detached(command.slice(0, CHARACTERS_READ)) : command;
  // What follows a here-document's opening is text.
  const [code = ''] = start.split('<<', 1);
  return code.match(TOKEN)?.filter((token) => !token.startsWith('#')) ?? [];
}

function describeProgram(words: readonly string[]): string | undefined {
  const start = words.findIndex(
    (word, index) =>
      !PREFIXES.has(word) && !OPTIONS_WITH_NAME.has(words[index - 1] ?? '') && !/^(?:\w+=|-|\d)/.test(word),
  );
  const program = words[start]?.split('/').at(-1) ?? '';
  if (!PROGRAM.test(program) || NOT_WORTH_NAMING.has(program)) return undefined;
  const [next = '', afterNext = ''] = words.slice(start + 1, start + 3);
  if (/^python[\d.]*$/.test(program) && next === '-m' && PROGRAM.test(afterNext))
    return `${program} -m ${afterNext}`;
  if (!HAS_SUBCOMMANDS.has(program) || !SUBCOMMAND.test(next)) return program;
  return next === 'run' && SUBCOMMAND.test(afterNext) ? `${program} run ${afterNext}` : `${program} ${next}`;
}
