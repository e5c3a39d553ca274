import type { Command } from 'commander';
import { inertInLog } from '../../output/log-text.ts';
import { diagnosticsAsText, summarizeDiagnostics } from '../../output/instructions/diagnostics.ts';
import { diagnosticsAsSarif } from '../../output/instructions/sarif.ts';
import { toJson } from '../../output/json.ts';
import { redactDiagnostics } from '../../redact/instructions.ts';
import { examples } from '../examples.ts';
import { formatOption } from '../output-options.ts';
import { projectOptions, warnOfMissingFolders, withProjectFlags, type ProjectFlags } from './project.ts';

const NOTES = `
The whole project is checked, unless --workdir, --target or --command narrows it to one context.

Exit codes:
  0  no errors; there may be warnings and notes
  1  at least one error
  2  wrong call or unreadable root`;

interface CheckFlags extends ProjectFlags {
  format: 'text' | 'json' | 'sarif';
}

export function defineCheckCommand(parent: Command): void {
  withProjectFlags(parent.command('check').description('find what is broken, lost or never sent'))
    .addOption(formatOption('for a terminal, a program or code scanning', ['text', 'json', 'sarif']))
    .addHelpText(
      'after',
      examples('instructions check', 'instructions check --no-home --format sarif > instructions.sarif'),
    )
    .addHelpText('after', NOTES)
    .action(check);
}

async function check(flags: CheckFlags): Promise<void> {
  warnOfMissingFolders(flags);

  // Loaded on demand, so that a trace report does not pay for the engine.
  const { readProject } = await import('../../instructions/snapshot/index.ts');
  const { diagnose } = await import('../../instructions/diagnostics/index.ts');
  const { warnOfUnknownCommand } = await import('./warnings.ts');

  const { snapshot, paths } = readProject({
    ...projectOptions(flags),
    visited: [flags.workdir, flags.target],
  });
  const diagnostics = redactDiagnostics(diagnose(snapshot, paths, flags), flags);
  warnOfUnknownCommand(snapshot, flags);
  const isNarrowed = Boolean(flags.workdir || flags.target || flags.command);
  const summary = summarizeDiagnostics(diagnostics);
  const writers = {
    text: () => inertInLog(diagnosticsAsText(diagnostics, snapshot.files.length, isNarrowed)),
    json: () => toJson({ diagnostics, summary }),
    sarif: () => diagnosticsAsSarif(diagnostics),
  };
  process.stdout.write(writers[flags.format]());
  process.exitCode = summary.errors > 0 ? 1 : 0;
}
