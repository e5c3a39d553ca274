import type { Command } from 'commander';
import { tell } from './terminal.ts';

const EXAMPLES = `
Examples:
  render-trace-report debug enable
  render-trace-report record -- npm test
  render-trace-report .tmp/context-runtime/debug`;

export function defineRecordCommand(program: Command): void {
  program
    .command('record')
    .description("run a command, and record it in the workspace's trace")
    .usage('-- <command...>')
    .argument('<command...>', 'a program and its arguments; its streams, signals and exit code are passed on')
    .passThroughOptions()
    .addHelpText('after', EXAMPLES)
    .action(async (command: string[]) => {
      const { runRecorded } = await import('./workspace/run-command.ts');
      // A closed standard error must not cost the command its exit code.
      process.stderr.on('error', () => {});
      await runRecorded(command, tell);
    });
}
