import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import sax from 'sax';
import { unified } from 'unified';
import { describe, expect, test } from 'vitest';
import { summaryOf, summaryText } from '../../src/output/ci/summary.ts';
import { diagnosisAsMarkdown } from '../../src/output/markdown/excerpt.ts';
import { diffPieces, renderReport } from '../../src/output/render.ts';
import { deriveReport } from '../../src/redact/redact.ts';
import { RUN } from '../../src/report/roles.ts';
import { mapTexts } from '../../src/report/walk.ts';
import { fixture, folderWith } from '../support/files.ts';
import { commandsTrace, FORMAT_FOLDERS, STORIES } from '../support/traces.ts';
import { outputsOf } from '../support/outputs.ts';
import { mapFields, openStory, some } from '../properties/stories.ts';

/** Each holds "evil", by which a check tells it from the output's own markup. */
const MARKUP = [
  ...['@evil', 'evil #123', 'evil GH-123', 'www.evil.test', 'https://evil.test', '<https://evil.test>'],
  ...[
    '![evil](x)',
    '[evil](1)',
    '[evil]: x',
    '[^evil]',
    '$evil$',
    '$$evil$$',
    ':evil:',
    '&#64;evil',
    '\\@evil',
  ],
  ...['<evil onclick=x>', '"><evil>', "' evil='", '</script><evil>', '<!--evil', ']]><evil>', '{0}evil'],
  ...['`<evil>', '``` <evil>', '\n```\n<evil>\n', '\n\n# evil', '"evil" `"<evil>"', '*evil*', '~~evil~~'],
  '[[ATTACHMENT|evil]]',
];
const COMMANDS = [
  ...['::error::evil', '\n::error::evil', '\r ::error::evil', '##[error]evil', '##vso[task.complete]evil'],
  ...["##teamcity[evil x='1']", 'section_start:1:evil', '#\u200b#[error]evil'],
  ...['\x1b[2Jevil', '\x1b]8;;x\x07evil', '\x9b2Jevil', '\x90evil', '\u202eevil', '\u2067evil', '\bevil'],
];
const HOSTILE = [...COMMANDS, ...MARKUP].join(' ');
/** A file's name is short, and has no slash. */
const NAMES = [COMMANDS.join(''), '@evil #1 [evil](1) ![evil](x) <evil> `{0} $evil$ %2e?"&'];

// eslint-disable-next-line no-control-regex -- they are what is looked for
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;
const LOG_COMMAND = /^\s*::|##\w*\[|section_(?:start|end):\d/m;
/** What GitHub makes something of in plain text, beyond the GFM specification. */
const ALIVE_ON_GITHUB = /@evil|(?<![\w])#123|GH-\d|\$evil|:evil:/;

const markdownParser = unified().use(remarkParse).use(remarkGfm);
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const around = (text, pattern) => {
  const at = text.search(pattern);
  return at < 0 ? [] : [text.slice(Math.max(0, at - 60), at + 40)];
};

/** Each gives what has come alive in a text of its kind. */
const inLog = (text) => [...around(text, CONTROL), ...around(text, LOG_COMMAND)];
const inJson = (text) => (JSON.parse(text), inLog(text));
const inMarkdown = (text) =>
  nodesOf(markdownParser.parse(text)).flatMap(({ type, value, depth, position }) => {
    if (type === 'text') return around(value, ALIVE_ON_GITHUB);
    const isOurs = /^(?:root|paragraph|list|listItem|blockquote|strong|code|inlineCode|thematicBreak)$/.test(
      type,
    );
    return isOurs || depth > 1 ? [] : [`${type}: ${text.slice(position.start.offset, position.end.offset)}`];
  });
const inPrintedMarkdown = (text) => [...inLog(text), ...inMarkdown(text)];
const inHtml = (text) => {
  const markup = text.replace(/<(script|style)\b[^]*?<\/\1>/g, '');
  const tags = markup.match(/<[a-z!](?:"[^"]*"|[^">])*>/gi).map((tag) => tag.replace(/"[^"]*"/g, '""'));
  return [...around(markup, CONTROL), ...tags.filter((tag) => tag.includes('evil'))];
};
function inJunit(text) {
  const parser = sax.parser(true);
  const found = [...around(text, CONTROL), ...around(text, /\[\[ATTACHMENT\|evil/)];
  parser.onerror = (error) => found.push(error.message);
  parser.onopentag = ({ name, attributes }) =>
    found.push(...[name, ...Object.keys(attributes)].filter((each) => each.includes('evil')));
  parser.write(text).close();
  return found;
}
const inSarif = (text) => [
  ...inLog(text),
  ...JSON.parse(text).runs[0].results.flatMap(({ message, locations }) => [
    ...around(message.text.replace(/\\[\\[\]]|\{\{|\}\}/g, ''), /[\\[\]{}]/),
    ...around(locations[0].physicalLocation.artifactLocation.uri, /[^\w/.~!*'()%-]|%(?![\dA-F]{2})/),
  ]),
];
const inCanvas = (text) => [
  ...inLog(text),
  ...JSON.parse(text).nodes.flatMap((node) => inMarkdown(node.text)),
];
const IN_FILE = { html: inHtml, md: inPrintedMarkdown, xml: inJunit, json: inJson };

async function hostileInputs() {
  const inXml = HOSTILE.replace(new RegExp(CONTROL, 'g'), (c) => (c < ' ' ? '' : c)).replace(
    /[<>&"\n]/g,
    (c) => `&#${c.charCodeAt(0)};`,
  );
  const eachName = (entry) => Object.fromEntries(NAMES.map(entry));
  const folder = folderWith({
    ...eachName((name) => [`traces/${name}.jsonl`, `${commandsTrace([[name], HOSTILE])}{"torn`]),
    ...eachName((name) => [
      `project/.claude/rules/${name}.md`,
      `---\npaths: ${JSON.stringify([HOSTILE])}\n---\n${HOSTILE}`,
    ]),
    ...eachName((name) => [`project/${name}/CLAUDE.md`, `@gone.md\n${HOSTILE}`]),
    'project/CLAUDE.md': [...COMMANDS, ...MARKUP].map((text) => `${text} @a/${text}.md`).join('\n\n'),
    'results.xml': `<testsuite name="${inXml}"><testcase name="${inXml}"><failure message="${inXml}"/></testcase></testsuite>`,
  });
  for (const format of FORMAT_FOLDERS) {
    const story = openStory(STORIES.find((name) => name.startsWith(`${format}/`)));
    const plant = (value) =>
      typeof value === 'string' && value.includes(' ') ? `${HOSTILE} ${value}` : value;
    await story.read((record) => mapFields(record, plant));
    cpSync(story.folder, join(folder, 'traces', format), { recursive: true });
  }
  const [traces, project] = [join(folder, 'traces'), join(folder, 'project')];
  return {
    TRACES: [traces],
    RESULTS: ['--results', join(folder, 'results.xml')],
    PAGES: ['--instructions', project, '--workdir', NAMES[1], '--target', NAMES[1]],
    PROJECT: [
      '--root',
      project,
      '--no-home',
      '--agent',
      'claude',
      '--workdir',
      NAMES[1],
      '--target',
      NAMES[1],
    ],
    BASELINE: [fixture()],
    MISSING: [join(folder, NAMES[0])],
  };
}

describe.skipIf(process.platform === 'win32')('from traces, tests, file names and instructions', () => {
  test.each([
    ['TRACES RESULTS PAGES --include-content', inPrintedMarkdown],
    ['TRACES RESULTS PAGES --format json', inJson],
    ['PAGES', inPrintedMarkdown],
    ['runs TRACES RESULTS --io --include-content', inLog],
    ['runs TRACES --format json', inJson],
    ['diff BASELINE TRACES', inPrintedMarkdown],
    ['diff BASELINE TRACES --format json', inJson],
    ['ci TRACES MISSING RESULTS --out-dir . --baseline BASELINE', inPrintedMarkdown],
    ['MISSING', inLog],
    ['instructions effective PROJECT', inLog],
    ['instructions search evil PROJECT', inLog],
    ['instructions source CLAUDE.md PROJECT --format json', inJson],
    ['instructions graph PROJECT --format canvas', inCanvas],
    ['instructions check PROJECT', inLog],
    ['instructions check PROJECT --format sarif', inSarif],
  ])('nothing comes alive in what "%s" prints and writes', async (call, inStdout) => {
    const inputs = await hostileInputs();
    const { stdout, stderr, files } = outputsOf(call.split(' ').flatMap((word) => inputs[word] ?? word));
    expect(call === 'MISSING' ? stderr : stdout + Object.values(files).join('')).toContain('evil');
    expect.soft([...inStdout(stdout), ...inLog(stderr)]).toEqual([]);
    const { '.render-trace-report': listOfFiles, ...outputs } = files;
    for (const [name, text] of Object.entries(outputs)) {
      expect(name).toMatch(/^[a-z\d][a-z\d-]*\.[a-z]+$/);
      expect.soft(IN_FILE[name.split('.').at(-1)](text), name).toEqual([]);
    }
  });
});

// One live character makes a whole text a code span, so in Markdown each must also be tried alone.
test.each(MARKUP)('%j alone in every text of a report stays text in Markdown', async (hostile) => {
  const rich = JSON.parse(readFileSync(fixture('reports', 'version-1.json'), 'utf8'));
  const turn = MARKUP.indexOf(hostile) % rich.runs.length;
  const plant = (text, role) => (['id', 'key', 'testKey', 'path'].includes(role) ? text : hostile);
  for (const run of some([...rich.runs.slice(turn), ...rich.runs.slice(0, turn)], 1)) {
    const report = deriveReport(rich, { runs: [mapTexts(run, RUN, plant)], instructions: undefined });
    const texts = [
      await renderReport(report, 'markdown'),
      (await diffPieces(report, 'markdown')).join(''),
      diagnosisAsMarkdown(report, report.runs[0]),
      summaryText(summaryOf(report, { files: new Map(), notes: [] })),
    ];
    expect(texts[0]).toContain('evil');
    expect(texts.flatMap(inMarkdown)).toEqual([]);
  }
});
