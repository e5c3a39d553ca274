import * as library from 'render-trace-report';
import { expect, test } from 'vitest';
import { output } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { DEMO } from '../support/traces.ts';

const project = () => folderWith({ 'CLAUDE.md': 'Tabs.' });

test('exports these names and no others: each is a promise', () => {
  expect(Object.keys(library).sort()).toEqual([
    'InputError',
    'readInstructions',
    'readReport',
    'renderReport',
  ]);
});

test.each(['html', 'json', 'markdown'])('gives the %s that the command gives', async (format) => {
  const report = await library.readReport([DEMO], { omitMessages: true });
  expect(await library.renderReport(report, format)).toBe(
    output([DEMO, '--omit-messages', '--format', format, '-o', '-']),
  );
});

test.each([
  ['no such file', () => library.readReport('no-such-trace')],
  ['Name a trace', () => library.readReport([])],
  ['"redact" option must be an array', () => library.readReport(DEMO, { redact: 'Initech' })],
  ['"results" option must be an array', () => library.readReport(DEMO, { results: 'junit.xml' })],
  ['"redact" option must be an array', () => library.readInstructions({ redact: 'Initech' })],
  ['agent must be one of', () => library.readReport([], { instructions: project(), agent: 'Claude' })],
  [
    'agent must be one of',
    async () => (await library.readInstructions({ root: project() })).graph({ agent: 'x' }),
  ],
  [
    'paths must be one of',
    async () => (await library.readInstructions({ root: project() })).search('a', { paths: 'x' }),
  ],
  [
    '"run" must be',
    async () => library.readInstructions({ root: project(), run: (await library.readReport(DEMO)).runs[0] }),
  ],
])('rejects bad input with an InputError: %s', async (cause, call) => {
  await expect(call()).rejects.toBeInstanceOf(library.InputError);
  await expect(call()).rejects.toThrow(cause);
});

test.each([['graph'], ['effective'], ['trace', 'style.md:1'], ['search', 'tabs'], ['source', 'style.md']])(
  'answers the %s query as the command does',
  async (query, ...subject) => {
    const root = folderWith({
      'CLAUDE.md': '@style.md\n',
      'AGENTS.md': 'Be brief.\n',
      'style.md': 'Use tabs.\n',
    });
    const instructions = await library.readInstructions({ root });
    expect(`${JSON.stringify(instructions[query](...subject))}\n`).toBe(
      output(['instructions', query, ...subject, '--root', root, '--no-home', '--format', 'json']),
    );
  },
);
