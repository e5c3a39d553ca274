import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { proseWithCommands } from '../../src/output/markdown/escape.ts';
import { toMarkdown } from '../../src/output/markdown/index.ts';
import { reportWith, runOf } from '../compare/build.ts';
import { jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';
import { edit, read, session, turn } from '../support/story.ts';
import { commandsTraceOf, governedCall } from '../support/traces.ts';

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const parse = (markdown) => nodesOf(unified().use(remarkParse).use(remarkGfm).parse(markdown));

test.each([
  '![x](https://example.org/x.png)',
  '<img src=x>',
  '[x]: https://example.org',
  'see www.example.org',
  'ping @maintainers about #12',
  '``` `\n```\n# heading',
  '*a* _b_ ~~c~~',
])('%j stays text', async (hostile) => {
  const report = await reportOfFiles({
    'trail.jsonl': jsonLines([governedCall({ capability: hostile, error: { message: hostile } })]),
    ...session([turn('Go.', [read(`${hostile}.js`), read(`lib/${hostile}`), edit(`${hostile}.js`)])]),
  });
  const told = { ...report, runs: report.runs.filter(({ changes }) => changes) };
  const nodes = [report, told].flatMap((each) => parse(toMarkdown(each)));
  const harmless = [
    'root',
    'heading',
    'paragraph',
    'text',
    'strong',
    'list',
    'listItem',
    'inlineCode',
    'code',
    'thematicBreak',
  ];
  expect(nodes.filter(({ type }) => !harmless.includes(type))).toEqual([]);
  expect(nodes.filter(({ type, value }) => type === 'text' && /[@#]/.test(value))).toEqual([]);
  expect(nodes.some(({ type, value }) => type === 'code' && value === hostile)).toBe(true);
  // What cannot be a file's name is withheld.
  const isNamed = nodes.some(({ type, value }) => type === 'inlineCode' && value === `${hostile}.js`);
  expect(isNamed).toBe(!/\n|:\/\//.test(hostile));
});

test('a long run shows the failing step, the steps before it, and a count of the rest', async () => {
  const commands = Array.from({ length: 3000 }, (_, index) => [[`task${index}`]]);
  const markdown = toMarkdown(
    await reportOfFiles({ e: commandsTraceOf([...commands, [['publish'], 'it broke']]) }),
  );
  expect(markdown).toMatch(/⋮ 2,988 steps not shown\n✓ task2988[^]*✓ task2999.*\n✗ publish/);
});

test('fits a comment, and says that it was cut', async () => {
  const calls = Array.from({ length: 420 }, (_, index) =>
    governedCall({
      runId: `r${index % 21}`,
      capability: 'long name '.repeat(45),
      error: { message: 'words '.repeat(100) },
    }),
  );
  const markdown = toMarkdown(await reportOfFiles({ e: jsonLines(calls) }));
  expect(markdown.length).toBeLessThanOrEqual(65_000);
  expect(markdown).toContain('### Where it broke');
  expect(
    parse(markdown).some(({ type, value }) => type === 'text' && value === 'Cut to fit a comment:'),
  ).toBe(true);
});

test.each([
  ['Run "eval > out.json", then look.', 'Run `eval > out.json`, then look.'],
  ['Run "eval" for @all', '`Run "eval" for @all`'],
])('only the command in %j is code, if the rest is plain', (text, markdown) => {
  expect(proseWithCommands(text)).toBe(markdown);
});

test.each([
  [{ outcome: 'ok' }, 'The trace itself: OK.'],
  [{ outcome: 'failed', finding: 'It broke' }, 'The trace itself: Failed. It broke.'],
  [undefined, 'No trace was found for it.'],
])("a test's section gives its name and message as text, and its trace as %j", (trace, sentence) => {
  const test = {
    key: 't',
    name: '<b>pays</b>',
    suite: 'shop',
    status: 'failed',
    message: '```\n::error::x\n##[group]y',
    trace,
  };
  const markdown = toMarkdown(reportWith([runOf([], { outcome: 'failed', test })]));
  const section = parse(markdown.slice(markdown.indexOf('### Test'), markdown.indexOf('### Steps')));
  expect(section.flatMap(({ type, value }) => (value ? `${type} ${value}` : []))).toEqual([
    'text Test failed',
    'inlineCode shop',
    'text  › ',
    'inlineCode <b>pays</b>',
    'code ```\n: :error::x\n## [group]y',
    `text ${sentence}`,
  ]);
});
