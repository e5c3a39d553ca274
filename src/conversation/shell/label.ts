import { unique } from '../../common/collections.ts';
import { afterOptions, oneOf, programOf, type Options, type Word } from './command.ts';

const MOST_PROGRAMS = 3;
const PROGRAM = /^\w[\w.+-]{0,39}$/;
const SUBCOMMAND = /^[a-z][a-z\d:_-]{0,31}$/;
const SCRIPT = /^[a-z][\w:.-]{0,39}$/i;
const NOT_WORTH_NAMING = oneOf(
  'cd pushd popd Set-Location export set unset source true exit break continue return local declare',
);
/** Only for these is the second word a subcommand. For `echo` or `grep` it is the user's own text. */
const HAS_SUBCOMMANDS = oneOf(`
  git gh npm pnpm yarn bun deno cargo go pip pip3 uv poetry conda docker podman kubectl helm terraform
  make just mvnw? gradlew? dotnet swift bundle rails rake mix composer brew apt apt-get systemctl aws gcloud az`);
const RUNS_SCRIPTS = oneOf('(?:npm|pnpm|yarn|bun|composer):run(?:-script)? deno:task');
const COMMON_OPTIONS: Options = {
  valued: oneOf('-C -c --prefix --cwd --dir --filter -F --workspace --git-dir --work-tree'),
  switches: oneOf('-s --silent -q --quiet -r --recursive -y -B -j\\d+ --no-pager --if-present --offline'),
};

/** The programs and subcommands of some commands, as in "npm test, git push", and none of their arguments. */
export function labelOf(commands: readonly (readonly Word[])[]): string | undefined {
  const names = unique(commands.flatMap((words) => nameOf(words) ?? []));
  const named = names.slice(0, MOST_PROGRAMS).join(', ');
  return names.length > MOST_PROGRAMS ? `${named}, …` : named || undefined;
}

/** From the subcommand on: `status -s` of `git -C app status -s`. */
export function fromSubcommand(words: readonly Word[]): Word[] {
  return afterOptions(words.slice(1), COMMON_OPTIONS);
}

export function nameOf(words: readonly Word[]): string | undefined {
  const program = programOf(words);
  if (!PROGRAM.test(program) || NOT_WORTH_NAMING.test(program)) return undefined;
  if (
    /^(?:python[\d.]*|py)$/.test(program) &&
    words[1]?.value === '-m' &&
    PROGRAM.test(words[2]?.value ?? '')
  )
    return `${program} -m ${words[2]!.value}`;
  if (!HAS_SUBCOMMANDS.test(program)) return program;
  const rest = fromSubcommand(words);
  const subcommand = rest[0]?.value ?? '';
  if (!SUBCOMMAND.test(subcommand)) return program;
  const script = RUNS_SCRIPTS.test(`${program}:${subcommand}`) ? (fromSubcommand(rest)[0]?.value ?? '') : '';
  return SCRIPT.test(script) ? `${program} ${subcommand} ${script}` : `${program} ${subcommand}`;
}
