import { Option, type Command } from 'commander';
import { AGENT_NAMES, type Context } from '../../model/snapshot.ts';
import { inertInLog } from '../../output/log-text.ts';
import { diagnosticsAsText, summarizeDiagnostics } from '../../output/instructions/diagnostics.ts';
import { diagnosticsAsSarif } from '../../output/instructions/sarif.ts';
import { toJson } from '../../output/json.ts';
import { redactDiagnostics } from '../../redact/instructions.ts';
import { examples } from '../examples.ts';
import { repeatable } from '../read-options.ts';
import { tell } from '../terminal.ts';
import { projectOptions, warnOfMissingFolders, withProjectFlags, type ProjectFlags } from './project.ts';

const EXIT_CODES = `
Exit codes:
  0  no errors; there may be warnings and notes
  1  at least one error
  2  wrong call or unreadable root`;

interface CheckFlags extends ProjectFlags, Partial<Context> {
  redact?: string[];
  format: 'text' | 'json' | 'sarif';
}

export function defineCheckCommand(parent: Command): void {
  withProjectFlags(parent.command('check').description('find what is broken, lost or never sent'))
    .addOption(new Option('--agent <agent>', 'default: each agent that has files here').choices(AGENT_NAMES))
    .option('--workdir <dir>', 'changes nothing: every folder is checked')
    .option('--target <path>', 'changes nothing: every rule is checked')
    .option('--command <name>', 'changes nothing: every command is checked')
    .addOption(repeatable(new Option('--redact <text>', 'also mask this text; repeatable')))
    .addOption(
      new Option('--format <format>', 'for a terminal, a program or code scanning')
        .choices(['text', 'json', 'sarif'])
        .default('text'),
    )
    .addHelpText(
      'after',
      examples('instructions check', 'instructions check --no-home --format sarif > instructions.sarif'),
    )
    .addHelpText('after', EXIT_CODES)
    .action(check);
}

async function check(flags: CheckFlags): Promise<void> {
  warnOfMissingFolders({ root: flags.root, home: flags.home });
  for (const flag of ['workdir', 'target', 'command'] as const) {
    if (flags[flag] === undefined) continue;
    tell(`Warning: check covers the whole project and ignores --${flag}; "instructions effective" takes it.`);
  }

  // Loaded on demand, so that a trace report does not pay for the engine.
  const { readProject } = await import('../../instructions/snapshot/index.ts');
  const { diagnose } = await import('../../instructions/diagnostics/index.ts');

  const { snapshot, paths } = readProject(projectOptions(flags));
  const diagnostics = redactDiagnostics(diagnose(snapshot, paths, flags.agent), flags);
  const summary = summarizeDiagnostics(diagnostics);
  const writers = {
    text: () => inertInLog(diagnosticsAsText(diagnostics, snapshot.files.length)),
    json: () => toJson({ diagnostics, summary }),
    sarif: () => diagnosticsAsSarif(diagnostics),
  };
  process.stdout.write(writers[flags.format]());
  process.exitCode = summary.errors > 0 ? 1 : 0;
}
