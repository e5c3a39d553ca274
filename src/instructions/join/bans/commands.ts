// What a prohibition means for a command.
import { oncePerKey } from '../../../common/collections.ts';
import { oneOf } from '../../../conversation/shell/command.ts';
import { formsOf, isCaseOf } from '../../../conversation/shell/forms.ts';
import { readCommand } from '../../../conversation/shell/index.ts';
import type { CommandForm } from '../../../model/signals.ts';
import type { InstructionFile } from '../../../model/snapshot.ts';
import { offersIn, type Prohibition } from './sentences.ts';

/** "Never use `x`" mostly speaks of code. These names mean a program and nothing else. */
const PROGRAM =
  oneOf(`npm npx pnpm yarn bun bunx deno pip3? pipx pipenv poetry conda uvx? python3? sudo git gh docker
  docker-compose kubectl terraform helm cargo gradle mvn brew apt apt-get rm sed awk grep wget`);
/** Followed by a subcommand or a flag, these do too. */
const PROGRAM_WITH_WORDS = oneOf(
  'go make node dotnet bundle rails prisma chmod pkill kill pytest jest vitest tsc',
);
/** Flags that mean the same whatever the program. */
const FLAG = oneOf('--no-verify --no-gpg-sign --legacy-peer-deps --break-system-packages');
/** With an argument, these do less or something else. */
const NARROWED_BY_ARGUMENTS =
  /(?:^| )(?:test|pytest|jest|vitest|rspec|mypy|tsc|make|just|lint|git (?:branch|tag|config|remote))$/;
const PLAIN_COMMAND = /^(?:\.\/)?[a-z][\w./-]*(?: [\w./:=@~^+-]+){0,6}$/;

const offers = new WeakMap<InstructionFile, (program: string) => CommandForm[]>();

export interface CommandBan {
  /** Whether the command is one that it forbids. */
  forbids: (command: CommandForm) => boolean;
  /** Whether another file asks for such a command. */
  isOfferedBy: (file: InstructionFile) => boolean;
}

export function commandBan(
  { verb, code, hasOtherWay }: Prohibition,
  file: InstructionFile,
): CommandBan | undefined {
  const [program = '', ...args] = code.split(' ');
  if (FLAG.test(code) && /use|pass|with/.test(verb)) {
    const owner = /^(\w+) with$/.exec(verb)?.[1];
    const { words, flags } = formOfText(`git ${owner ?? ''} ${code}`)!;
    const rule = { words: owner ? words : [], flags };
    return { forbids: (command) => isCaseOf(command, rule), isOfferedBy: () => false };
  }
  const isRun = /run|execute/.test(verb);
  const isProgram = PROGRAM.test(program) || (args.length > 0 && PROGRAM_WITH_WORDS.test(program));
  if (!(isRun || (/use|invoke/.test(verb) && isProgram))) return undefined;
  const rule = PLAIN_COMMAND.test(code) && !/\.\.\.| \/ /.test(code) ? formOfText(code) : undefined;
  // A wrapper such as `timeout` is part of the rule, and not of the form.
  if (!rule || rule.words[0] !== formOfText(program)?.words[0]) return undefined;

  const casesIn = oncePerKey((other: InstructionFile) =>
    offeredBy(other, program).filter((offer) => isCaseOf(offer, rule)),
  );
  const forbids = (command: CommandForm): boolean => {
    if (!isCaseOf(command, rule) || (command.isLaunched && (hasOtherWay || args.length === 0))) return false;
    if (sizeOf(command) === sizeOf(rule)) return true;
    // The same file may ask for a longer command: "never `npm test`", and "run `npm test -- FILE`".
    const longer = casesIn(file).filter((offer) => sizeOf(offer) > sizeOf(rule));
    if (!isRun && args.length === 0) return !longer.some(({ words }) => words[1] === command.words[1]);
    return longer.length === 0 && !NARROWED_BY_ARGUMENTS.test(code);
  };
  return { forbids, isOfferedBy: (other) => casesIn(other).length > 0 };
}

function offeredBy(file: InstructionFile, program: string): CommandForm[] {
  if (!offers.has(file)) {
    const texts = offersIn(file).map((text) => text.replace(/<[^<>]*>/g, 'x'));
    const formsFor = (name: string): CommandForm[] =>
      texts
        .flatMap((text) => (text.includes(name) ? readCommand(text).commands : []))
        .flatMap((command) => formsOf(command)[0] ?? []);
    offers.set(file, oncePerKey(formsFor));
  }
  return offers.get(file)!(program);
}

function formOfText(text: string): CommandForm | undefined {
  const [command] = readCommand(text).commands;
  return command && formsOf(command)[0];
}

function sizeOf({ words, flags }: CommandForm): number {
  return words.length + flags.length;
}
