import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { InputError } from '../../common/error.ts';
import { examples } from '../examples.ts';
import { withOutputFlags } from '../output-options.ts';
import { withOpeningFlags } from '../page-options.ts';
import { withPrivacyFlags } from '../read-options.ts';
import { writeReport, type ReportFlags } from '../report.ts';

const DEFAULT_FILE = 'instructions.html';

/** The default, so that `instructions <folder>` comes here. */
export function definePageCommand(parent: Command): void {
  const command = parent
    .command('page', { isDefault: true })
    .description('write the debugger as one HTML file; "page" can be left out')
    .argument('[folder]', "the project's root");
  withPrivacyFlags(withOpeningFlags(withOutputFlags(command, DEFAULT_FILE)))
    .addHelpText('after', examples('instructions . --open', 'instructions page ../shop -o shop.html'))
    .allowExcessArguments()
    .action((folder: string | undefined, flags: ReportFlags) => {
      if (parent.args.length === 0) parent.help({ error: true });
      rejectMistypedQuery(folder, parent);
      if (command.args.length > 1)
        throw new InputError('Name one folder; for a trace beside it, use --instructions.');
      return writeReport([], { ...flags, instructions: folder ?? '.' }, DEFAULT_FILE);
    });
}

function rejectMistypedQuery(word: string | undefined, parent: Command): void {
  if (word === undefined || !/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const names = parent.commands.map((command) => command.name()).join(', ');
  throw new InputError(
    `"${word}" is neither a folder nor a query. Name a project's root, or one of ${names}.`,
  );
}
