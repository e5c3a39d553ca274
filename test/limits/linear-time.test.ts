/*
 * Nothing here is timed. The texts are so long that code which reads the rest again from each repetition needs
 * minutes, and so runs into the timeout. Each test also shows that the work got to the end of its text.
 */
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { renderReport } from '../../src/output/render.ts';
import { redactText } from '../../src/redact/redact.ts';
import { GITHUB_TOKEN } from '../redact/drafts.ts';
import { MASKED, SURVIVORS } from '../redact/examples.ts';
import * as claude from '../support/claude-code.ts';
import * as codex from '../support/codex.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';
import { STORIES } from '../support/traces.ts';
import { mapFields, openStory, some, stepCount, stringsOf } from '../properties/stories.ts';

/** Enough to catch a quadratic pattern, and enough to catch a reader's quadratic `indexOf`, which is far quicker. */
const [REPETITIONS, MANY_REPETITIONS] = [300_000, 6_000_000];

/** Each start of a text that ends at the edge of a word: a match begins there, and cannot end. */
const openingsOf = (text) =>
  Array.from(text.slice(0, 40).matchAll(/\w+|\W/g), (match) => text.slice(0, match.index + match[0].length));

/** An opening again and again, or once and then one character. */
const pumpsOf = (openings) =>
  [...new Set(openings)].flatMap((opening) => [
    ['', opening],
    ...[...new Set([opening.at(-1), ...' \\"'])].map((character) => [opening, character]),
  ]);

const pumped = ([start, unit], repetitions = REPETITIONS) =>
  `${start}${unit.repeat(repetitions / Math.sqrt(unit.length))}!`;

/** A test cannot be stopped halfway, so what timed out on the short text must not start on the long one. */
async function atBothLengths(pump, signal, work) {
  await work(pumped(pump));
  await setTimeout();
  signal.throwIfAborted();
  await work(pumped(pump, MANY_REPETITIONS));
}

function rulesGetThrough(pump) {
  expect(redactText(`${pumped(pump)}\n\n${GITHUB_TOKEN}`).slice(-100)).toMatch(/\[redacted[^\]]*\]$/);
}

// The examples cover every rule, so a new rule comes in with its own.
test.for(some(pumpsOf([...MASKED.map(([text]) => text), ...SURVIVORS].flatMap(openingsOf)), 12))(
  'the rules get through %j and then %j repeated',
  rulesGetThrough,
);

test.for([
  ['', 'mysql '],
  ['', 'mysql -p"'],
  ['docker login', ' -p'],
  ['token=a', '\\'],
  ['Cookie: a', '\\'],
  ['', `curl -H 'Cookie:`],
  ['', '"token=a'],
  ['', "token', '"],
  ['', 'token: a = "'],
  ['', 'sqlplus a/b@'],
  ['sudo -S ', 'echo a | '],
  ['', 'htpasswd -b '],
  ['', '7z a '],
  ['', 'A_PAT="'],
])('the rules get through %j and then %j repeated', rulesGetThrough);

test.for(STORIES)(
  'the reader gets through a text of %s that repeats its opening',
  async (name, { signal }) => {
    const story = openStory(name);
    const cases = [...new Set(stringsOf(story).map(({ value }) => value))]
      .filter((value) => /[ /]./.test(value))
      .flatMap((value) => pumpsOf([...openingsOf(value), ' ', '\n']).map((pump) => ({ value, pump })));
    expect(cases).not.toEqual([]);
    for (const { value, pump } of some(cases, 1)) {
      await atBothLengths(pump, signal, async (text) => {
        let planted = 0;
        const plant = (each) => (each === value && planted++ < 3 ? text : each);
        const report = await story.read((record) => mapFields(record, plant));
        // Input that was refused would show nothing.
        expect(stepCount(report)).toBeGreaterThan(0);
        await renderReport(report, 'markdown');
      });
    }
  },
);

test('the readers get through notices that open again and again, and never close', async () => {
  const log = claude.chain([
    claude.user(pumped(['<command-name>/a</command-name>', '<command-args>'])),
    claude.call('c', 'Read', {}),
    claude.failure('c', pumped(['', ' Note: your current working directory is '])),
  ]);
  expect((await reportOfFiles({ 'log.jsonl': jsonLines(log) })).runs).toHaveLength(1);
  const report = await codex.reportOfTurn([
    codex.message('user', pumped(['# AGENTS.md instructions', ' '])),
    codex.shell('c', 'make'),
    codex.result('c', pumped(['exec_command failed: ', 'Rejected("'])),
  ]);
  expect(codex.callsOf(report)).toMatchObject([{ status: 'refused' }]);
});

test.each([
  ['CLAUDE.md', '@a', ','],
  ['CLAUDE.md', '_@a', '_'],
  ['CLAUDE.md', '@a', '/'],
  ['CLAUDE.md', '', '`', '\ncode\n'],
  ['CLAUDE.md', '', '`', 'a`'],
  ['CLAUDE.md', '<!-- a -->', '<!--'],
  ['.gemini/settings.json', '', '/* '],
  ['.gemini/settings.json', '', '\\"'],
  ['.claude/rules/a.md', '---\npaths: a', '{', '\n---\nText.'],
  ['.cursor/rules/a.mdc', '---\nglobs: {', 'a', '\n---\nText.'],
])(
  'the instruction reader gets through %s with %j and then %j repeated',
  async (file, start, unit, end = 'a') => {
    const instructions = folderWith({ 'GEMINI.md': 'Be brief.', [file]: pumped([start, unit]) + end });
    expect(await renderReport(await reportOf([], { instructions }), 'markdown')).toContain('Instructions');
  },
);
