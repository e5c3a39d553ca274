import type { Command } from 'commander';
import { examples } from './examples.ts';
import { tell } from './terminal.ts';

const HELP = examples('debug enable', 'record -- npm test', '.tmp/context-runtime/debug');

export function defineRecordCommand(program: Command): void {
  program
    .command('record')
    .description("run a command, and record it in the workspace's trace")
    .usage('-- <command...>')
    .argument('<command...>', 'a program and its arguments; its streams, signals and exit code are passed on')
    .passThroughOptions()
    .addHelpText('after', HELP)
    .action(async (command: string[]) => {
      const { runRecorded } = await import('./workspace/run-command.ts');
      await runRecorded(command, tell);
    });
}
