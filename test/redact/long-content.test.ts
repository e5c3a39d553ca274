import { expect, test } from 'vitest';
import { Intake } from '../../src/redact/intake.ts';
import { GITHUB_TOKEN, redactAgain, redactRun, step } from './drafts.ts';

const filler = (characters) => 'some plain filler .\n'.repeat(characters / 20);

/** `whole` is the same text in a draft that never met the intake. */
function reportsOf(text, options = {}) {
  const all = { includeContent: true, ...options };
  const intake = new Intake(all);
  const held = intake.content('Output', 'output', text);
  const reportOf = (item, from?) => redactRun({ steps: [step({ evidence: [item] })] }, all, from);
  return { held, report: reportOf(held, intake), whole: reportOf({ ...held, text }) };
}
const shownIn = (report) => report.runs[0].steps[0].evidence[0].text;

test('only the start of long content is held, and the report is the same', () => {
  const { held, report, whole } = reportsOf(filler(1_000_000));
  expect(held.text.length).toBeLessThan(31_000);
  expect(report).toEqual(whole);
  expect(shownIn(report)).toMatch(/\[… 980,028 characters cut\]$/);
  expect(redactAgain(report)).toEqual(report);
});

test('a secret that only the rest names is masked in the start', () => {
  const { report, whole } = reportsOf(`try plum-tree-9\n${filler(100_000)}password=plum-tree-9\n`);
  expect(shownIn(report)).toMatch(/^try \[redacted:\w+#1\]\n/);
  expect(report.redaction).toEqual(whole.redaction);
});

test('secrets that shrink to markers leave as much to show, and none is split', () => {
  const body = `${'Qm9keSBvZiBhIGtleQ7x'.repeat(3)}\n`.repeat(700);
  const key = ['-----BEGIN', `PRIVATE KEY-----\n${body}-----END`, 'PRIVATE KEY-----'].join(' ');
  const { held, report, whole } = reportsOf(`${GITHUB_TOKEN}\n${key}\n${filler(500_000)}`);
  expect(held.text.length).toBeLessThan(80_000);
  expect(report).toEqual(whole);
  expect(shownIn(report)).not.toContain('Qm9k');
});

test('the cut is told when later masking leaves less than the limit', () => {
  const word = 'w'.repeat(999);
  const { report } = reportsOf(`${word}\n`.repeat(100), { redact: [word] });
  expect(shownIn(report)).toMatch(/^(?:\[redacted:custom#1\]\n){31}\[… 69,000 characters cut\]$/);
});
