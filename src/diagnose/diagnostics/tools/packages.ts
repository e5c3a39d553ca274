/* npm, pnpm, Yarn and pip. */
import type { Rule } from '../rule.ts';

/** A script's own output has told why it failed. */
const SCRIPT_FAILED = /^(?:\d+|ELIFECYCLE)$/;
const REASON =
  /^npm (?:error|ERR!) (?!(?:code|syscall|path|errno|dest|A complete log) )(?:(?:\d{3}|[a-z]+|E[A-Z]+) (?=[A-Z]|unable))?(?<message>\S.{8,})/;

export const PACKAGES: Rule[] = [
  {
    line: /^npm (?:error|ERR!) (?<message>[Mm]issing script: .+|could not determine executable to run|npx canceled due to missing packages)/,
    check: 'not-started',
  },
  {
    line: /^npm (?:error|ERR!) code (?<code>\w+)$/,
    read: ({ code }, { below }) =>
      SCRIPT_FAILED.test(code!)
        ? { code: undefined, check: 'failed' }
        : { ...below.first(6).take(REASON), check: 'not-started' },
  },
  {
    line: /^(?:\s?ELIFECYCLE\s+(?:Test|Command) failed|error Command failed with exit code \d)/,
    check: 'failed',
  },
  { line: /^\s?(?<code>ERR_PNPM_[A-Z_\d]+)\s+(?<message>.+)/ },
  { line: /^error (?<message>Command "[^"]+" not found)/, check: 'not-started' },
  {
    line: /^ERROR: (?<message>No matching distribution found .+|Could not (?:install packages|open requirements file|build wheels).+|Failed building wheel .+|Cannot install .+|Invalid requirement.+|ResolutionImpossible)/,
  },
  {
    line: /^ *error: (?<code>externally-managed-environment|subprocess-exited-with-error|metadata-generation-failed)$/,
  },
  { line: /^E: (?<message>Unable to locate package \S+|Could not (?:open|get) lock .+)/ },
];
