/* Which commands are checks, and how one came out. */
import type { Check } from '../../model/call.ts';
import type { Recognised } from '../diagnostics/index.ts';
import { WRITES_FILES } from './edit.ts';
import { anyOf, endsOf } from './text.ts';

/** One program's call within a command line. */
export interface Command {
  program: string;
  path: string;
  /** With its subcommand: "npm run build". */
  name?: string;
  args: string[];
  input?: string;
  canHideExit: boolean;
}

export interface PlannedCheck {
  /** The most telling first. */
  kinds: Check['kind'][];
  /** A success of the whole command line is the check's too. */
  showsSuccess: boolean;
  /** And so is a failure, since nothing follows the check. */
  showsFailure: boolean;
  /** Its runner sums up whenever it gets as far as a test, however the test ends. */
  sumsUp?: boolean;
}

const CODE_END = 10_000;
const INTERPRETER =
  /^(?:python[\d.]*|py|node|tsx|ts-node|bun|deno|ruby|php|perl|Rscript|lua|julia|elixir|bash|sh|zsh)$/;
const SCRIPT_FILE = /\.(?:py|[cm]?[jt]s|rb|php|pl|R|lua|jl|exs|sh)$/;
const TASK_RUNNER =
  /^(?:npm|pnpm|yarn|bun|deno|composer|make|just|rake|turbo|nx|task)(?: run(?:-script)?| task)? /;
const ONLY_ASKS = /^(?:--(?:version|help|collect-only|co|list\w*|init|showConfig)|-h)$/;

/** Asked of a tool with its first arguments, or of a task's name. */
const KINDS: [Check['kind'], tool: RegExp, task: RegExp][] = [
  [
    'test',
    anyOf`
      ^(?:pytest|py\.test|unittest|nose2|nosetests|tox|nox|vitest|jest|mocha|ava|tap|rspec|phpunit|pest|ctest|bats|jasmine|karma|prove|busted|behave|cucumber(?:-js)?|gotestsum|ginkgo|Invoke-Pester)\s
      ^(?:go|cargo|dotnet|swift|mix|rails|bazel|flutter|dart|zig|sbt|stack|cabal|lein|meson|dune|forge|hatch|artisan|react-scripts|playwright|ng|django(?:-admin)?|manage\.py|setup\.py) (?:\S+ )?(?:test|nextest)\s
      ^(?:mvnw?|gradlew?|xcodebuild) (?:\S+ )*(?:\S*:)?(?:test(?:[A-Z]\w*)?|verify|check)\s|^(?:node|tsx) (?:\S+ )*--test\s|^cypress run\s
      ^(?:run[_-]?tests?(?:\.\w+)?|tests?\.sh|bin\/(?:doc)?test)\s`,
    /^(?:t|e2e|spec|coverage|(?:[\w-]+[:_-])?(?:test|vitest|jest)s?(?:[:_-].*)?)$/,
  ],
  [
    'types',
    /^(?:tsc|vue-tsc|tsgo|mypy|pyright|svelte-check|phpstan|cargo check|astro check)\s/,
    /^(?:tsc|types|type-?check|check[:-]types)(?::.*)?$/,
  ],
  [
    'build',
    anyOf`
      ^(?:gcc|g\+\+|cc|clang(?:\+\+)?|rustc|javac|coqc|ninja|webpack|xcodebuild|(?:pdf|xe|lua)latex|latexmk|sphinx-build)\s|^make (?:-\S+ )*$
      ^(?:go|cargo|dotnet|swift|bazel|zig|vite|next|astro|docker|cmake) (?:--)?build\s
      ^(?:mvnw?|gradlew?) (?:\S+ )*(?:\S*:)?(?:compile|package|build|assemble)\w*\s`,
    /^(?:build|compile|all|check|verify|ci|validate)(?:[:_-].*)?$/,
  ],
  [
    'lint',
    anyOf`
      ^(?:eslint|oxlint|stylelint|flake8|pylint|pyflakes|py_compile|compileall|rubocop|shellcheck|golangci-lint)\s
      ^(?:ruff check|biome (?:check|lint|ci)|cargo clippy|go vet|pre-commit run)\s|^(?:prettier|black|node|ruff) (?:\S+ )*--check\s`,
    /^(?:lint|eslint|format[:-]check)(?:[:_-].*)?$/,
  ],
];
const SUMS_UP = /^(?:pytest|unittest|django(?:-admin)?|manage\.py|runtests\.py)$/;
const BY_WEIGHT: Check['kind'][] = ['test', 'types', 'build', 'script', 'lint'];

/** Code on a command line tries the work if it asserts, or loads more than the modules that look at data. */
const TRIES = anyOf`
  \bassert\b|(?:require\(|import\(|from )['"]\.
  (?:^|[\n;]) *(?:from|import) (?!(?:json|sys|os|re|csv|glob|pathlib|collections|datetime|time|math|subprocess|yaml|ast|io|base64|hashlib|sqlite3|urllib|textwrap|shutil)\b)[a-z]\w*(?! from)\b`;

export function kindOf(command: Command): Check['kind'] | undefined {
  const { program, name = '', args } = command;
  if (args.some((arg) => ONLY_ASKS.test(arg))) return undefined;
  const script = scriptOf(command);
  const words = toolWordsOf(command, script);
  const task = TASK_RUNNER.test(name) ? name.replace(TASK_RUNNER, '') : undefined;
  // Yarn and pnpm run a tool by its name too.
  const line = `${(task && task === args[0] ? args : words).slice(0, 8).join(' ').slice(0, 300)} `;
  const known = KINDS.find(([, tool, tasks]) => tool.test(line) || (task && tasks.test(task)));
  if (known) return known[0];
  if (script) return /(?:^|\/)(?:setup|manage|install)\.\w+$/.test(script) ? undefined : 'script';
  const code = inlineCodeOf(command);
  return program !== 'bash' && TRIES.test(code) && !WRITES_FILES.test(code) ? 'script' : undefined;
}

/** From the tool's name on, without the interpreter that starts it. */
function toolWordsOf({ program, path, args }: Command, script: string | undefined): string[] {
  const from = (index: number, name = args[index] ?? ''): string[] => [
    /(?:^|\/)(bin\/(?:doc)?test|[^/]*)$/.exec(name)![1]!,
    ...args.slice(index + 1),
  ];
  if (!INTERPRETER.test(program))
    return from(-1, /bin\/\w*test$/.test(path) && program.endsWith('test') ? path : program);
  if (args.includes('--test') || args.includes('--check')) return [program, ...args];
  const module = args.slice(0, 4).lastIndexOf('-m');
  if (module >= 0 && !script) return from(args.indexOf('-m') + 1);
  return from(script ? args.indexOf(script) : 0);
}

/** The file of code that it runs. */
export function scriptOf({ program, path, args }: Command): string | undefined {
  if (!INTERPRETER.test(program)) return SCRIPT_FILE.test(path) ? path : undefined;
  const first = args.find((arg) => /^(?:-[cemp]$|[^-])/.test(arg) && arg !== 'run');
  return first && SCRIPT_FILE.test(first) ? first : undefined;
}

export function inlineCodeOf({ program, args, input = '' }: Command): string {
  if (!INTERPRETER.test(program)) return '';
  const option = args.findIndex((arg) => /^(?:-[cep]|--eval)$/.test(arg));
  return endsOf(option < 0 ? input : (args[option + 1] ?? ''), CODE_END);
}

export function planOf(
  commands: readonly Command[],
  kinds: (Check['kind'] | undefined)[],
): PlannedCheck | undefined {
  const present = BY_WEIGHT.filter((kind) => kinds.includes(kind));
  if (present.length === 0) return undefined;
  const check = commands[kinds.lastIndexOf(present[0])]!;
  const showsSuccess = !check.canHideExit;
  return {
    kinds: present,
    showsSuccess,
    showsFailure: showsSuccess && kinds.at(-1) !== undefined,
    sumsUp: present.length === 1 && SUMS_UP.test(toolWordsOf(check, scriptOf(check))[0]!),
  };
}

/** `hasSucceeded` is what the log says of the whole command line, if it says anything. */
export function checkOf(
  { kinds, showsSuccess, showsFailure, sumsUp }: PlannedCheck,
  { check: said, tests, errors }: Recognised,
  hasSucceeded: boolean | undefined,
): Check {
  const kind = tests ? 'test' : kinds[0]!;
  if (tests?.passed && !tests.failed) {
    const other = said === 'failed' ? kinds.find((each) => each !== 'test') : undefined;
    if (other) return { kind: other, result: 'failed' };
    // A file of tests that could not be loaded, or a crash at the end, is in no count.
    const hasExitedBadly = hasSucceeded === false && showsFailure && kinds.length === 1 && !wasCutOff(errors);
    const saysFailed =
      said === 'failed' && !(hasSucceeded && showsSuccess) && !errors.some(({ test }) => test);
    return { kind, result: hasExitedBadly || saysFailed ? 'failed' : 'passed' };
  }
  if (tests?.skipped && !tests.failed) return { kind };
  // A program may print an error that it has handled, and a linter a warning.
  if (hasSucceeded && showsSuccess && kind !== 'test') return { kind, result: 'passed' };
  const hasCrashed =
    errors.length > 0 && errors.every(({ test, code }) => !test && code && code !== 'AssertionError');
  if (said === 'failed' && sumsUp && !tests && hasCrashed) return { kind, result: 'not-started' };
  if (said) return { kind, result: said };
  if (hasSucceeded && showsSuccess) return { kind, result: 'passed' };
  return hasSucceeded === false && showsFailure && !wasCutOff(errors) ? { kind, result: 'failed' } : { kind };
}

export function wasCutOff(errors: Recognised['errors']): boolean {
  return errors.some(({ message = '' }) => /timed out|was cancelled/i.test(message));
}
