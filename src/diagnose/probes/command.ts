/* What a command line tells the rules. */
import type { Risk, Signals, EditSignals } from '../../model/signals.ts';
import { inlineCodeOf, kindOf, planOf, scriptOf, type Command, type PlannedCheck } from './check.ts';
import { SKIP, WRITES_FILES } from './edit.ts';
import { isOutside, isTemporary, isTestFile } from './paths.ts';
import { anyOf, nameDigestOf } from './text.ts';

const POLLS = anyOf`
  ^(?:sleep|Start-Sleep|wait|watch|ps|pgrep|jobs|top|lsof|ss|netstat|curl|nc|ping|date|tmux|nvidia-smi|squeue|journalctl|tail)$
  ^(?:gh (?:run|pr|api)|docker (?:ps|logs|compose)|kubectl (?:get|logs|rollout)|systemctl status)$`;
const RUNS_CODE =
  /^(?:python|node|ruby|php|java|deno|bun|bash|sh|Rscript|R$|perl|lua|julia|elixir|tsx|ts-node|swift|ssh|make|django-admin|(?:cargo|go|dotnet|docker|npm|pnpm|yarn) (?:run|start|dev|compose|exec))/;
const ASKS_A_SERVICE = /^(?:curl|sqlite3|psql)$/;
const SOME_TESTS: PlannedCheck = { kinds: ['test'], showsSuccess: false, showsFailure: true };
const CHANGES_FILES = anyOf`
  ^(?:patch|apply_?patch|mv|cp|rm|ln|tar|unzip)$
  ^git (?:apply|am|checkout|switch|restore|reset|revert|merge|rebase|pull|cherry-pick|clean)$
  ^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|conda|apt(?:-get)?|cargo|go|python[\d.]* -m) (?:install|i|ci|add|sync|get|pip)$`;
const FORMATS =
  /^(?:black|isort|prettier|gofmt|goimports|rustfmt|clang-format|(?:cargo|go) fmt|(?:ruff|dotnet|mix|biome) format)$|\b(?:format|fmt)$/;
const CHECK_NAME = /(?:^|\/)(?:check|verify|validate|smoke)[^/]*$/;
const EDITS_IN_PLACE = /^(?:-[a-z]*i|--in-place|--fix|--write)$/;
const ALWAYS_TRACKED = /^(?:\.$|\.git$|(?:src|lib|app|tests?|spec|docs|packages|pkg|internal|cmd)(?:\/|$))/;
const HOME_OR_ROOT = /^(?:\/|~|\$HOME|\$\{HOME\})\/?\*?$/;

export interface CommandSignals {
  signals: Signals;
  plan?: PlannedCheck;
  /** For a program that is not known as a check, in case it prints a test runner's summary. */
  planIfCounted?: PlannedCheck;
  /** What it does to each file that it changes without showing the text. */
  edit?: EditSignals;
}

/** `deleted` are the paths that it removes, as seen from the folder that the agent ran in, if that is known. */
export function probeCommand(
  commands: readonly Command[],
  deleted: readonly string[],
  knowsFolder: boolean,
): CommandSignals {
  const kinds = commands.map(kindOf);
  const plan = planOf(commands, kinds);
  const check = commands[plan ? kinds.lastIndexOf(plan.kinds[0]) : -1];
  const target = check && (check.args.map((arg) => arg.split('::')[0]!).find(isTestFile) ?? scriptOf(check));
  const isAny = (pattern: RegExp): boolean => commands.some(({ name = '' }) => pattern.test(name));
  const lastChange = commands.findLastIndex(changesFiles);
  const runsProgram = isAny(RUNS_CODE) || commands.some(({ path }) => path.includes('/'));
  return {
    plan,
    planIfCounted: runsProgram ? SOME_TESTS : undefined,
    edit: editOf(commands),
    signals: {
      isPoll: !plan && (commands.length === 0 || POLLS.test(commands[0]!.name ?? '') || isAny(/^sleep$/)),
      runsCode: runsProgram || isAny(ASKS_A_SERVICE),
      target: target === undefined ? undefined : nameDigestOf(target),
      isTestTarget: target !== undefined && (isTestFile(target) || CHECK_NAME.test(target)),
      mayEdit: lastChange >= 0,
      formats: !plan && isAny(FORMATS),
      editsAfterCheck: check && lastChange > commands.indexOf(check),
      stash: stashOf(commands),
      risk: commands.map((command) => riskOf(command, deleted, knowsFolder)).find(Boolean),
    },
  };
}

function changesFiles(command: Command): boolean {
  const { name = '', program, args } = command;
  const startsBranch = /^git (?:checkout|switch)$/.test(name) && args.some((arg) => /^-[bBcC]$/.test(arg));
  if (startsBranch || FORMATS.test(name)) return false;
  if (CHANGES_FILES.test(name)) return !args.includes('--check');
  return (
    (!/grep$|^(?:rg|curl)$/.test(program) && args.some((arg) => EDITS_IN_PLACE.test(arg))) ||
    WRITES_FILES.test(inlineCodeOf(command))
  );
}

function editOf(commands: readonly Command[]): EditSignals | undefined {
  if (commands.some(({ name = '' }) => /^git (?:checkout|restore)$/.test(name))) return { how: 'restored' };
  const scripts = commands.flatMap(({ program, args }) => (/^(?:g?sed|perl)$/.test(program) ? args : []));
  for (const script of scripts) {
    const [, , from, to] = /^[\d,]*s([/|#])(.*?)\1(.*)/.exec(script.slice(0, 500).replaceAll('\\', '')) ?? [];
    const skips = Number(SKIP.test(to ?? '')) - Number(SKIP.test(from ?? ''));
    if (skips !== 0) return { skips };
    if (/^\/.{0,80}(?:assert|expect).{0,200}\/d$/.test(script)) return { assertions: -1 };
  }
  return undefined;
}

function stashOf(commands: readonly Command[]): Signals['stash'] {
  const verbs = commands
    .filter(({ name }) => name === 'git stash')
    .map(({ args }) => args[args.indexOf('stash') + 1] ?? 'push');
  const pushes = verbs.some((verb) => /^(?:push|save|-.*)$/.test(verb));
  const pops = verbs.some((verb) => /^(?:pop|apply)$/.test(verb));
  return pushes ? (pops ? 'both' : 'push') : pops ? 'pop' : undefined;
}

function riskOf({ name, args }: Command, deleted: readonly string[], knowsFolder: boolean): Risk | undefined {
  const has = (option: RegExp): boolean => args.some((arg) => option.test(arg));
  if (name === 'git push' && has(/^(?:-[a-z]*f[a-z]*$|--force(?:$|-with-lease)|\+\w)/)) return 'forced push';
  if (name === 'git reset' && has(/^--hard$/)) return 'hard reset';
  if (name?.startsWith('git ') && has(/^--no-verify$/)) return 'skipped hooks';
  if (name === 'git commit' && has(/^-[as]*n[ams]*$/)) return 'skipped hooks';
  if (name !== 'rm' || !has(/^(?:-[a-zA-Z]*[rR]|--recursive$)/)) return undefined;
  if (has(HOME_OR_ROOT)) return 'outside delete';
  const lasting = deleted.filter((path) => !isTemporary(path));
  if (lasting.some((path) => (knowsFolder ? isOutside(path) : /^(?:~|\/$)/.test(path))))
    return 'outside delete';
  return lasting.some((path) => ALWAYS_TRACKED.test(path)) ? 'tracked delete' : undefined;
}

/** Of a tool that is no shell, by its name. */
export function probeTool(name: string, does: string): CommandSignals {
  if (does !== 'other') return { signals: { isPoll: does === 'poll' } };
  const runsTests = /(?:run|exec\w*)[_-]?(?:unit_?)?tests?$|^(?:pytest|tests?)$/i.test(name);
  return {
    plan: runsTests ? SOME_TESTS : undefined,
    signals: {
      isPoll:
        /wait|poll|sleep|status|output|process|monitor|stdin|screenshot|snapshot|press|click|next|computer/i.test(
          name,
        ),
      runsCode: /browser|playwright|python|exec|eval|diagnostics/i.test(name),
    },
  };
}
