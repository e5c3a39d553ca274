import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../common/error.ts';
import { EDITOR_LINKS, type EditorName } from '../serve/editors.ts';
import { examples } from './examples.ts';
import { projectOptions } from './instructions/project.ts';
import { openForUser } from './output-options.ts';
import { checkCommandFlag, checkPageFlags, withPageFlags } from './page-options.ts';
import { inputPaths, withPrivacyFlags, withSelectionFlags, type ReadFlags } from './read-options.ts';
import { tell, warnOfSkipped } from './terminal.ts';

const DEFAULT_PORT = 7823;
const LAST_PORT = 65_535;

const HELP = examples(
  'serve --last --instructions . --open',
  'serve .tmp/context-runtime/debug',
  'serve --instructions . --port 0',
);

interface ServeFlags extends ReadFlags {
  port: number;
  editor: EditorName;
  open?: boolean;
}

export function defineServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('follow traces and instruction files in a live page, with an HTTP API')
    .argument('[path...]', 'trace files or folders; they need not exist yet')
    .option('--port <number>', 'on 127.0.0.1; 0 picks a free one', parsePort, DEFAULT_PORT)
    .option('--open', 'open the page')
    .addOption(
      new Option('--editor <name>', 'where the link on a source line opens')
        .choices(Object.keys(EDITOR_LINKS))
        .default('vscode'),
    );
  withPageFlags(withPrivacyFlags(withSelectionFlags(command)))
    .addHelpText('after', HELP)
    .action(serve);
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= LAST_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number up to ${LAST_PORT}, or 0 for any free port.`);
}

async function serve(named: string[], { port, editor, open, ...flags }: ServeFlags): Promise<void> {
  if (named.length === 0 && !flags.last && !flags.results && flags.instructions === undefined)
    throw new InputError('Name a trace file or folder to follow, or use --last or --instructions DIR.');
  if (named.includes('-'))
    throw new InputError('Standard input cannot be followed; write it to a file, and name that.');
  checkPageFlags(flags);

  const paths = await inputPaths(named, flags);
  const project =
    flags.instructions === undefined ? undefined : projectOptions({ ...flags, root: flags.instructions });
  const warn = (line: string): void => tell(line, flags);
  // Loaded on demand, so that no other command pays for the HTTP library.
  const { startServer } = await import('../serve/index.ts');
  const { url, report, skipped, close } = await startServer({
    paths,
    options: flags,
    project,
    port,
    editor,
    warn,
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, close);
  warnOfSkipped(skipped, flags);
  await checkCommandFlag(report, flags);

  process.stdout.write(`${url}\n`);
  tell('Following; press Ctrl+C to stop.');
  if (open) await openForUser(url, 'the page');
}
