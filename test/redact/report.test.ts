import { describe, expect, it } from 'vitest';
import type { Evidence } from '../../src/model/evidence.ts';
import { Intake } from '../../src/redact/intake.ts';
import { redactReport } from '../../src/redact/redact.ts';
import { GITHUB_TOKEN, redactAgain, redactRun, redactStep, run, step, withheldOf } from './drafts.ts';

const lines = (count: number, name = 'line'): string[] =>
  Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);
const content = (text: string): Evidence => ({
  type: 'content',
  title: 'Out',
  kind: 'output',
  shape: 'text',
  text,
});

describe('known values', () => {
  it('are masked in text that came before the one that names them', () => {
    const report = redactRun({
      title: 'try plum-tree-9',
      steps: [step({ name: 'x --password plum-tree-9' })],
    });
    expect(report.runs[0]!.title).toBe('try [redacted:secret#1]');
    expect(report.runs[0]!.steps[0]!.name).toBe('x --password [redacted:secret#1]');
    expect(report.redaction.masked).toEqual([{ name: 'secret', count: 1 }]);
  });

  it.each([
    ['quotes one', 'try plum-tree-9', 'try [redacted:secret#1]'],
    ['repeats the text that names one', 'x --password plum-tree-9', 'x --password [redacted:secret#1]'],
  ])('are masked in another run that only %s', (_, title, masked) => {
    const runs = [
      run({ id: 'r1', title }),
      run({ id: 'r2', title: 'x --password plum-tree-9' }),
      run({ id: 'r3', title }),
    ];
    const report = redactReport({ sources: [], runs }, new Intake({}), {});
    expect([report.runs[0]!.title, report.runs[2]!.title]).toEqual([masked, masked]);
  });

  it('come from withheld content, in parts and encoded too', () => {
    const intake = new Intake({});
    intake.learnSecrets({ password: 'p@ss "word"', cookie: 'theme=dark; sid=k9x2m4p7' });
    expect(redactStep({ name: 'p%40ss%20%22word%22 p@ss \\"word\\" k9x2m4p7 dark' }, {}, intake).name).toBe(
      '[redacted:secret#1] [redacted:secret#1] [redacted:secret#2] dark',
    );
  });

  it('may number tens of thousands', () => {
    const intake = new Intake({});
    for (let index = 0; index < 30_000; index++) intake.secrets.add(`shared-prefix-${index}-x`);
    expect(redactStep({ name: 'shared-prefix-29999-x shared-prefix-30000-x' }, {}, intake).name).toBe(
      '[redacted:secret#1] shared-prefix-30000-x',
    );
  });

  it('include identities, which become their hashes, also in paths', () => {
    const intake = new Intake({});
    const [long, short] = [intake.identity('01SESSION9XYZ'), intake.identity('tab7')];
    const path = 'sessions/01SESSION9XYZ.json';
    const report = redactReport(
      {
        sources: [{ path, format: 'demo', records: 1, damaged: 0, problems: [] }],
        runs: [run({ title: 'tab7 not tab77', sources: [path] })],
      },
      intake,
      {},
    );
    expect(report.sources[0]!.path).toBe(`sessions/${long}.json`);
    expect(report.runs[0]).toMatchObject({ title: `${short} not tab77`, sources: [`sessions/${long}.json`] });
  });

  it('are numbered after the markers that the draft already has', () => {
    expect(redactStep({ name: GITHUB_TOKEN, summary: '[redacted:token#7]' }).name).toBe('[redacted:token#8]');
  });
});

describe('quotes of prompts', () => {
  const prompts = [
    'Summarise the merger plan for Initech,\nthen stop',
    'open sesame',
    'yes',
    'token=k9x2m4p7q1',
  ];
  const redact = (text: string) => {
    const intake = new Intake({});
    const withheld = withheldOf('prompt', prompts, intake);
    return redactRun({ withheld, steps: [step({ name: text, message: text })] }, {}, intake).runs[0]!;
  };

  it.each([
    ['no box for "the merger plan for Initech, then"', 'no box for "[redacted:prompt#1]"'],
    ['sent "plan for Initech,\\nthen stop"', 'sent "[redacted:prompt#1]"'],
    ['typed open sesame, yes', 'typed [redacted:prompt#1], yes'],
    ['no-the merger plan for', 'no-the merger plan for'],
  ])('in the message %j', (text, masked) => {
    expect(redact(text).steps[0]).toMatchObject({ message: masked });
  });

  it('give up their secrets, and are dropped', () => {
    expect(redact('k9x2m4p7q1').steps[0]!.name).toBe('[redacted:secret#1]');
    expect(redact('')).toHaveProperty('withheld', undefined);
  });
});

describe('cleaning and cutting', () => {
  it('strips what cannot be seen, and puts labels on one line', () => {
    const text = '\x1b[1ma\x1b[0m\u202e\0b\r\n c\u2028\ud800';
    expect(redactStep({ name: text, message: text })).toMatchObject({
      name: 'ab c \ufffd',
      message: 'ab\n c\n\ufffd',
    });
  });

  it('never splits a marker or a surrogate pair', () => {
    const start = 'x'.repeat(489);
    expect(redactStep({ name: `${start} ${GITHUB_TOKEN}` }).name).toBe(`${start} […]`);
    expect(redactStep({ name: '😀'.repeat(300) }).name).toBe(`${'😀'.repeat(248)}[…]`);
  });

  it('states how much content was cut', () => {
    expect(redactStep({ evidence: [content('x'.repeat(30_000))] }).evidence).toEqual([
      content(`${'x'.repeat(19_975)}[… 10,025 characters cut]`),
    ]);
  });

  it.each([
    [
      'a stack',
      ['TypeError: x is null', ...Array(9).fill('    at run (a.js:3:1)')],
      'TypeError: x is null (a.js:3)',
    ],
    [
      "a command's output",
      ['Command failed: make', ...lines(9), "a.c:2:1: error: expected ';'", ...lines(9)],
      "Command failed: make: expected ';' (a.c:2)",
    ],
    [
      'an output with no diagnostic',
      ['Command failed: make', ...lines(9)],
      'Command failed: make\n[… 9 lines cut]',
    ],
    ['other text', lines(7), [...lines(5), '[… 2 lines cut]'].join('\n')],
  ])('shortens a long message that holds %s, once', (_, message, expected) => {
    expect(redactStep({ message: message.join('\n') }).message).toBe(expected);
    expect(redactStep({ message: expected }).message).toBe(expected);
  });

  it('keeps both ends of a long line', () => {
    expect(redactStep({ message: `a${'.'.repeat(900)}z` }).message).toBe(
      `a${'.'.repeat(330)}[…]${'.'.repeat(165)}z`,
    );
  });

  it('keeps ids distinct and their references matching', () => {
    const long = 'x'.repeat(600);
    const ids = ['a\u200b', 'a', `${long}1`, `${long}2`];
    const { steps } = redactRun({ steps: ids.map((id, index) => step({ id, parentId: ids[index - 1] })) })
      .runs[0]!;
    const expected = ['a ~2', 'a', `${'x'.repeat(497)}[…]`, `${'x'.repeat(297)}[…] ~2`];
    expect(steps.map(({ id }) => id)).toEqual(expected);
    expect(steps.map(({ parentId }) => parentId)).toEqual([undefined, ...expected.slice(0, -1)]);
  });

  it('leaves closed sets alone, and copies nothing that did not change', () => {
    const untouched = step();
    const { runs } = redactRun(
      { steps: [untouched, step({ name: 'failed' })] },
      { redact: ['failed', 'step'] },
    );
    expect(runs[0]!.steps[0]).toBe(untouched);
    expect(runs[0]!.steps[1]).toEqual(step({ name: '[redacted:custom#1]' }));
  });
});

describe('headline', () => {
  it.each([
    [undefined, 'Push failed.'],
    ['Push failed.', 'Push failed.'],
    ['first\nsecond', 'Push failed: first'],
    [lines(9).join('\n'), 'Push failed: line 1'],
    [
      '✗ failed: unknown\n  E_DENIED: 403 for ada@example.test',
      'Push failed: E_DENIED: 403 for [redacted:email#1]',
    ],
    [
      'Error: expect(received).toContain(expected) // indexOf\n\nExpected substring: "a"\nReceived string:    "b  c"',
      'Push failed: expect(received).toContain(expected): expected substring "a", got "b  c"',
    ],
    [
      'Error: expect(locator).toBeVisible() failed\nLocator: x\nExpected: visible\n  ● next test\nReceived: 1',
      'Push failed: expect(locator).toBeVisible() on x: expected visible',
    ],
    ['Error: expect(received).toThrow()\nIt did not', 'Push failed: expect(received).toThrow()'],
    ['total: assert 1 == 2 (a.py:3)\nKeyError: 1 (b.py:4)', 'Push failed: total: assert 1 == 2 (a.py:3)'],
    ['y'.repeat(300), `Push failed: ${'y'.repeat(197)}[…]`],
  ])('for the message %j', (message, headline) => {
    expect(redactRun({ diagnosis: { finding: 'Push failed', message } }).diagnosis).toEqual({
      headline,
      runId: 'r1',
    });
  });
});

describe('omitMessages', () => {
  const message = 'bad password=plum-tree-9';
  const problems = [{ code: 'torn', message: 'The line is torn.' }];
  const draft = {
    sources: [{ path: 'a.jsonl', format: 'demo', records: 1, damaged: 1, problems }],
    runs: [
      run({
        title: 'plum-tree-9',
        diagnosis: { finding: 'Push failed', message },
        steps: [
          step({
            message,
            evidence: [{ type: 'error', title: 'Error', code: 'E1', message }, content('kept')],
          }),
        ],
      }),
    ],
  };

  it.each([
    ['a draft', () => redactReport(draft, new Intake({}), { omitMessages: true }), 24],
    [
      'a stored report',
      () => redactAgain(redactReport(draft, new Intake({}), {}), { omitMessages: true }),
      32,
    ],
  ])('drops the error text of %s, and says so', (_, redact, length) => {
    const { runs, sources, redaction } = redact();
    expect(runs[0]!.title).toBe('[redacted:secret#1]');
    expect(runs[0]!.diagnosis).toEqual({ headline: 'Push failed.', finding: 'Push failed' });
    expect(runs[0]!.steps).toEqual([
      step({
        evidence: [
          { type: 'error', title: 'Error', code: 'E1' },
          { type: 'withheld', title: 'Error text', kind: 'message', shape: `text, ${length} characters` },
          content('kept'),
        ],
      }),
    ]);
    expect(sources[0]!.problems).toEqual(problems);
    expect(redaction.withheld).toEqual([{ kind: 'message', count: 1 }]);
  });
});
