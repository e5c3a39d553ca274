import { expect, test } from 'vitest';
import { withoutContent } from '../../src/redact/without-content.ts';
import { compareReports } from '../../src/suite/compare/index.ts';
import { fixture } from '../support/files.ts';
import { reportOf } from '../support/reports.ts';
import { STORIES } from '../support/traces.ts';
import { reportWith, runOf, step } from './build.ts';

const content = (kind, text) => ({ type: 'content', title: kind, kind, shape: 'text', text });
const withContent = (...steps) => reportWith([runOf(steps)], {}, { includeContent: true });
const chat = (prompt, answer, ...calls) =>
  step(
    'Turn',
    { kind: 'turn', summary: prompt, evidence: [content('prompt', prompt)] },
    step('Response', { type: 'model', summary: answer, evidence: [content('answer', answer)] }),
    ...calls,
  );
const failedCall = step('Bash!', {
  message: 'the lease of Harbour Ltd',
  evidence: [content('output', 'the lease of Harbour Ltd')],
});

test('a baseline with content gives a report without it no prompt, answer or output', () => {
  const good = withContent(chat('plan the merger', 'buy on Friday', failedCall));
  const compared = compareReports(good, reportWith([runOf([step('Other')])]));
  expect(compared.runs[0].comparison.rows.map((row) => row.good?.name)).toContain('Bash');
  expect(JSON.stringify(compared)).not.toMatch(/merger|Friday|Harbour/);
});

test('prompts and answers are not compared', () => {
  const compared = compareReports(withContent(chat('one', 'yes')), withContent(chat('two', 'no')));
  expect(compared.runs[0].comparison.divergence).toBeUndefined();
});

test('an error that was recognised in the output stays', () => {
  const errors = [{ code: 'ENOENT', message: 'no such file' }];
  const [call] = withoutContent(withContent({ ...failedCall, errors })).runs[0].steps;
  expect(call.message).toBe('ENOENT: no such file');
});

function stringsIn(value) {
  if (typeof value === 'string') return [value.replace(/#\d+\]/g, ']')];
  return typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}

test.each(STORIES)(
  '%s: without its content it has only what the default report has, and compares alike',
  async (story) => {
    const plain = await reportOf([fixture(story)]);
    const full = await reportOf([fixture(story)], { includeContent: true });
    const shown = new Set(stringsIn(plain));
    // With content, a call's input is told in more parts, each with a title and a shape.
    const bare = JSON.parse(
      JSON.stringify(withoutContent(full), (_, value) => (value?.type === 'withheld' ? value.kind : value)),
    );
    expect(stringsIn(bare).filter((text) => !shown.has(text))).toEqual([]);
    expect(compareReports(full, plain).runs.flatMap(({ comparison }) => comparison.divergence ?? [])).toEqual(
      [],
    );
  },
);
