import type { Command } from 'commander';
import { toJson } from '../../output/json.ts';
import { inertInLog } from '../../output/log-text.ts';
import { examples } from '../examples.ts';
import { formatOption } from '../output-options.ts';
import { warnOfMissingFolders, withProjectFlags, type ProjectFlags } from './project.ts';

const NOTES = `
Only what git tracks or would add is compared: no ignored or user-level file.

Exit codes:
  0  done, whatever changes
  2  wrong call, or a ref that git does not know`;

interface DiffFlags extends ProjectFlags {
  format: 'text' | 'json' | 'markdown';
}

export function defineDiffCommand(parent: Command): void {
  const command = parent
    .command('diff')
    .description('what a change does to what each agent gets')
    .argument('<ref>', 'the commit, branch or tag to start from')
    .argument('[new-ref]', 'the one to compare with it (default: the working tree)');
  withProjectFlags(command, { readsHome: false })
    .addOption(formatOption('for a terminal, a program or a pull request', ['text', 'json', 'markdown']))
    .addHelpText('after', examples('instructions diff HEAD', 'instructions diff main HEAD --format markdown'))
    .addHelpText('after', NOTES)
    .action(printDiff);
}

async function printDiff(oldRef: string, newRef: string | undefined, flags: DiffFlags): Promise<void> {
  warnOfMissingFolders({ ...flags, home: false });
  const { diffInstructions } = await import('../../instructions/git/index.ts');
  const { diffAsMarkdown, diffAsText } = await import('../../output/instructions/diff.ts');
  const diff = diffInstructions(oldRef, newRef, flags);
  const writers = {
    text: () => inertInLog(diffAsText(diff)),
    json: () => toJson(diff),
    markdown: () => inertInLog(diffAsMarkdown(diff)),
  };
  process.stdout.write(writers[flags.format]());
}
