import { Option, type Command } from 'commander';
import type { Extent } from '../../instructions/debugger.ts';
import { PATH_FILTERS } from '../../instructions/queries/answers.ts';
import type { Answered, InstructionDebugger, Question } from '../../instructions/questions.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { inertInLog } from '../../output/log-text.ts';
import type * as Text from '../../output/instructions/text/index.ts';
import { toJson } from '../../output/json.ts';
import { examples } from '../examples.ts';
import { formatOption } from '../output-options.ts';
import { defineCheckCommand } from './check.ts';
import { defineDiffCommand } from './diff.ts';
import { definePageCommand } from './page.ts';
import { projectOptions, warnOfMissingFolders, withProjectFlags, type ProjectFlags } from './project.ts';
import { readSession, withSessionFlags, type SessionFlags } from './session.ts';

const EXAMPLES = {
  effective: ['instructions effective --agent claude --target src/api.ts'],
  trace: ['instructions trace docs/backend.md:12'],
  search: ['instructions search "dependency injection"', 'instructions search "integers in cents" --last'],
  source: ['instructions source CLAUDE.md'],
  graph: ['instructions graph --format canvas > instructions.canvas'],
};

interface QueryFlags extends ProjectFlags, SessionFlags, Question {
  format: 'text' | 'json' | 'canvas';
}

export function defineInstructionsCommand(program: Command): void {
  const parent = program
    .command('instructions')
    .usage('<folder> | <query> [options]')
    .description('see which instruction files reach an agent, and why: as a page, or by a query')
    .addHelpText(
      'after',
      examples(
        'instructions . --open',
        ...Object.values(EXAMPLES).flat(),
        'instructions check',
        'instructions diff main',
      ),
    );

  definePageCommand(parent);

  defineQuery(parent, 'effective', 'what the agent is sent, in order, and what is left out').action(
    async (flags: QueryFlags) =>
      print(
        (await open(flags, flags.format === 'text' ? 'loadable files' : 'linked files')).effective(flags),
        flags,
        (text) => text.effectiveAsText,
      ),
  );

  withPathsFlag(defineQuery(parent, 'trace', 'why a line or a file is sent, or why not'))
    .argument('<subject>', 'FILE, FILE:LINE or a span id')
    .action(async (subject: string, flags: QueryFlags) =>
      print((await open(flags)).trace(subject, flags), flags, (text) => text.traceAsText),
    );

  withPathsFlag(defineQuery(parent, 'search', 'where a phrase is written, and every root that leads to it'))
    .argument('<phrase...>', 'matches across line wraps, emphasis and letter case')
    .action(async (words: string[], flags: QueryFlags) =>
      print(
        (await open(flags, 'all Markdown')).search(words.join(' '), flags),
        flags,
        (text) => text.searchAsText,
      ),
    );

  defineQuery(parent, 'source', "a file's text, with its spans and which of them are sent")
    .argument('<file>', 'relative to the root')
    .action(async (file: string, flags: QueryFlags) =>
      print((await open(flags)).source(file, flags), flags, (text) => text.sourceAsText),
    );

  defineQuery(parent, 'graph', 'every instruction file, and the edges between them', ['canvas']).action(
    printGraph,
  );

  defineCheckCommand(parent);
  defineDiffCommand(parent);
}

function defineQuery(
  parent: Command,
  name: keyof typeof EXAMPLES,
  description: string,
  moreFormats: string[] = [],
): Command {
  return withSessionFlags(withProjectFlags(parent.command(name).description(description)))
    .addHelpText('after', examples(...EXAMPLES[name]))
    .addOption(formatOption('for a terminal or for a program', ['text', 'json', ...moreFormats]));
}

function withPathsFlag(command: Command): Command {
  return command.addOption(
    new Option('--paths <which>', 'which paths to list; shortest is one for each root')
      .choices(PATH_FILTERS)
      .default('all'),
  );
}

/** The engine and the outputs are loaded on demand, so that a trace report does not pay for them. */
async function open(flags: QueryFlags, least?: Extent): Promise<InstructionDebugger> {
  warnOfMissingFolders(flags);
  const { openDebugger } = await import('../../instructions/debugger.ts');
  const { warnOfUnknownCommand, warnOfUnreadFiles } = await import('./warnings.ts');
  const run = await readSession(flags);
  const { agent, workdir } = run?.session ?? flags;
  const onOpen = (snapshot: Snapshot): void => {
    warnOfUnreadFiles(snapshot, flags);
    warnOfUnknownCommand(snapshot, { ...flags, agent, workdir });
  };
  return openDebugger({ ...projectOptions(flags), redact: flags.redact, run, onOpen }, least);
}

async function print<Answer>(
  answer: Answered<Answer>,
  { format }: QueryFlags,
  writerIn: (text: typeof Text) => (answers: Answer[]) => string[],
): Promise<void> {
  if (format === 'json') return void process.stdout.write(toJson(answer));
  const text = await import('../../output/instructions/text/index.ts');
  const lines = [...text.sessionAsText(answer.session), ...writerIn(text)(answer.agents ?? [answer])];
  process.stdout.write(inertInLog(`${lines.join('\n')}\n`));
}

async function printGraph(flags: QueryFlags): Promise<void> {
  const graph = (await open(flags)).graph(flags);
  if (flags.format !== 'canvas') return print(graph, flags, (text) => text.graphAsText);
  const { graphAsCanvas } = await import('../../output/instructions/canvas.ts');
  process.stdout.write(toJson(graphAsCanvas(graph), 2));
}
