import { expect, test } from 'vitest';
import { compareReports } from '../../src/suite/compare/index.ts';
import { reportFileNames } from '../../src/suite/ci/file-names.ts';
import { toJunit } from '../../src/output/ci/junit.ts';
import { queryRuns } from '../../src/output/runs.ts';
import { createTrace, createWorkspaceRecorder } from '../../src/record/index.ts';
import { filesIn } from '../../src/input/find-files.ts';
import { readFileSync } from 'node:fs';
import { GITHUB_TOKEN } from '../redact/drafts.ts';
import { DEMO, STORIES } from '../support/traces.ts';
import { folderWith } from '../support/files.ts';
import { reportOf } from '../support/reports.ts';
import { tracedWorkspace } from '../support/workspace.ts';
import { mapFields, openStory, some, stepCount } from '../properties/stories.ts';

/** Where some text is cut, counted from its start or its end. Those below 300 are all met at once. */
const LIMITS = [0, 500, 1000, 2000, 5000, 10_000, 20_000, 32_000];
const PIECES = new RegExp(
  Array.from({ length: GITHUB_TOKEN.length - 8 }, (_, at) => GITHUB_TOKEN.slice(at + 4, at + 9)).join('|'),
  'i',
);

/**
 * Secrets side by side around the limit, so that a cut there splits one. The way to the limit is one long
 * token, which shrinks to a marker and so brings whatever is left of the next into view.
 */
const SLIDES = LIMITS.flatMap((limit) =>
  [' ', '\n'].flatMap((gap) =>
    Array.from({ length: 14 }, (_, step) => {
      // In steps of three along the whole secret: the pieces that a rule does not know span more.
      const shift = 3 * step;
      const way = `ghp_${'A1'.repeat(limit).slice(0, Math.max(0, limit - 200))}${'B'.repeat(36 + shift)}`;
      const secrets = Array(8).fill(GITHUB_TOKEN);
      return {
        limit,
        about: `limit ${limit}, shift ${shift}, gap ${JSON.stringify(gap)}`,
        text: [way, ...secrets, ...secrets, way].join(gap),
      };
    }),
  ),
);

const pieceIn = (value) => {
  const json = JSON.stringify(value);
  const at = json.search(PIECES);
  return at < 0 ? undefined : json.slice(Math.max(0, at - 100), at + 30);
};

test.each(STORIES)('a secret that slides across the limits of %s leaves no piece', async (name) => {
  const { read } = openStory(name);
  const whole = await read();
  // One slide for each limit, at a shift and a gap that differ from story to story.
  const slides = LIMITS.flatMap((limit) =>
    some(
      SLIDES.filter((slide) => slide.limit === limit),
      1,
      STORIES.indexOf(name),
    ),
  );
  const masked = [];
  for (const [index, { about, text }] of slides.entries()) {
    const plant = (value, field) =>
      typeof value === 'string' && field !== 'method' && /[ /]./.test(value) ? `${value} ${text}` : value;
    const report = await read((record) => mapFields(record, plant), { includeContent: index % 2 === 1 });
    // Input that was refused would show nothing.
    expect(stepCount(report), about).toBeGreaterThan(0);
    masked.push(...report.redaction.masked.map(({ name }) => name));
    const compared = compareReports(whole, report, { pairLoneRuns: true });
    expect.soft(pieceIn([compared, queryRuns(report, { io: true })]), about).toBeUndefined();
  }
  // Nor would text that never got in. In a command's arguments it is masked whole, as a prompt.
  const hasOwnPrompt = whole.redaction.masked.some(({ name }) => name === 'prompt');
  expect(masked).toContainEqual(expect.stringMatching(hasOwnPrompt ? /github|token/ : /github|token|prompt/));
});

test("nor across those of a test's name and message, in the ci folder", async () => {
  for (const { about, text } of some(SLIDES, 20)) {
    const xml = `<testsuite name="${text}"><testcase classname="${text}" name="${text}"><failure message="${text}">${text}</failure></testcase></testsuite>`;
    const report = await reportOf(DEMO, { results: [`${folderWith({ 'a.xml': xml })}/a.xml`] });
    const attachments = reportFileNames(report.runs);
    expect(report.runs).toHaveLength(2);
    expect.soft(pieceIn([report, toJunit(report, { attachments, gaps: [] })]), about).toBeUndefined();
  }
});

test('nor across those of the recorders', () => {
  for (const { about, text } of SLIDES.filter(({ text }) => text.includes(' '))) {
    const cwd = tracedWorkspace();
    const fail = () => {
      throw Object.assign(new Error(text), { code: text, stderr: text, status: 1 });
    };
    const trace = createTrace({ dir: cwd, command: text });
    expect(() => trace.run(() => trace.step({ intent: text, target: { selector: text } }, fail))).toThrow();
    const recorder = createWorkspaceRecorder({ cwd });
    expect(() => recorder.invocation(['tool', text], fail)).toThrow();

    const written = filesIn(cwd).map((path) => [path, readFileSync(path, 'utf8')]);
    expect(written.filter(([, content]) => content.includes('[redacted]')).length).toBeGreaterThan(1);
    expect.soft(pieceIn(written), about).toBeUndefined();
  }
});
