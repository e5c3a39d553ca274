import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withoutFreeText, withoutQuotedFreeText } from '../../src/redact/free-text-arguments.ts';
import { Intake } from '../../src/redact/intake.ts';
import { LiveRedactor } from '../../src/redact/live.ts';
import { Archive } from '../../src/redact/quotes/archive.ts';
import { quotesOf } from '../../src/redact/quotes/index.ts';
import { WithheldStore } from '../../src/redact/quotes/withheld.ts';
import { findSecrets } from '../../src/redact/secrets/scan.ts';
import { mergeSpans, replaceSpans } from '../../src/redact/span.ts';
import { run, step, withheldOf } from './drafts.ts';

const NOTE = 'the orchard lease runs out before harvest';

function masked(text, withheld, role = 'message') {
  const spans = quotesOf({ withheld }, [{ text, role }]).find(text, role);
  return replaceSpans(text, mergeSpans(spans), ({ kind }) => `<${kind}>`);
}

describe('a quote is masked', () => {
  test.each([
    ['answer', NOTE, `ParseError: not JSON: ${NOTE}`, 'ParseError: not JSON: <quote>'],
    ['output', { rows: [{ note: NOTE }] }, `bad row: ${NOTE}.`, 'bad row: <quote>.'],
    ['input', 'the orchard\n  lease runs\n  out', 'near the orchard lease runs out', 'near <quote>'],
    ['output', 'Zoë said "sell"\nthe orchard', 'got Zo\\u00eb said \\"sell\\"\\nthe orchard', 'got <quote>'],
    ['output', 'id,pay\n7731,Okafor,58200,NL', 'bad line 7731,Okafor,58200,NL', 'bad line <quote>'],
    ['prompt', 'Sign in, my password is otter7.', 'denied for root/otter7', 'denied for root/<secret>'],
    ['other', '/home/ines/farm', 'role ines is not in pines', 'role <user> is not in pines'],
  ])('from the %s %j', (kind, value, text, expected) => {
    expect(masked(text, withheldOf(kind, value))).toBe(expected);
  });

  test('in a title only if it is of a prompt or an answer', () => {
    const titles = ['prompt', 'answer', 'output'].map((kind) =>
      masked(NOTE, withheldOf(kind, NOTE), 'title'),
    );
    expect(titles).toEqual(['<prompt>', '<quote>', NOTE]);
  });

  test('but not in a stored run', () => {
    expect(masked(`expected '${NOTE}'`, undefined)).toBe(`expected '${NOTE}'`);
  });

  test('in an earlier step, as a file grows', () => {
    const [intake, live] = [new Intake({}), new LiveRedactor()];
    const withheld = withheldOf('output', 'filler '.repeat(20_000), intake);
    const draft = { sources: [], runs: [run({ withheld, steps: [step({ message: `no ${NOTE}` })] })] };
    const message = () => live.update(draft, intake, {}).runs[0].steps[0].message;
    expect(message()).toBe(`no ${NOTE}`);
    withheld[0].withhold('output', NOTE);
    expect(message()).toBe('no [redacted:quote#1]');
  });
});

describe('what makes an error useful stays', () => {
  const source = `import { weighCratesByOrchard } from '../src/harvest/crate-weights.js';
test('rounds each crate to a whole kilo', () => { throw new CrateOverweightError(); });`;

  test.each([
    'TypeError: weighCratesByOrchard is not a function',
    "Cannot find module '../src/harvest/crate-weights.js'",
    'CrateOverweightError: 31',
    'rounds each crate to a whole kilo: expected 5, got 6 (test/crate.test.js:7)',
    "Type 'string | undefined' is not assignable to type '{ id: number; }'",
    "can't open it, and it isn't there; run 'git pull origin main'",
    '400 {"error":{"message":"prompt is too long for this model"}}',
  ])('%s', (text) => {
    expect(masked(text, withheldOf('output', source))).toBe(text);
  });

  test('a diagnostic that an answer repeats, unless the answer came first', () => {
    const error = 'RangeError: crate weight is out of range';
    const [later, earlier] = [new Intake({}).forRun(), new Intake({}).forRun()];
    earlier.withhold('answer', 'crate weight is out of range');
    for (const store of [later, earlier])
      store.content('Output', 'output', `log\n${error}`, undefined, 'log');
    later.withhold('answer', `It fails with ${error} again.`);
    expect([masked(error, [later]), masked(error, [earlier])]).toEqual([error, 'RangeError: <quote>']);
  });
});

test.each([
  [`expected '${NOTE}' to contain 'plum'`, "expected '<quote>' to contain 'plum'"],
  ['no customer "Ines Okafor"', 'no customer "<quote>"'],
  ["invalid literal: '17,Okafor,NL'", "invalid literal: '<quote>'"],
  ["expected 'we won't sell it…' to be ''", "expected '<quote>' to be ''"],
])('a literal of prose or data is masked: %s', (text, expected) => {
  expect(masked(text, [])).toBe(expected);
});

test('no limit on memory lets a quote through, and compression changes nothing', () => {
  const word = fc.stringMatching(/^[a-zé]{2,8}$/);
  const prose = fc.array(word, { minLength: 12, maxLength: 40 }).map((words) => words.join(' '));
  fc.assert(
    fc.property(fc.array(prose, { minLength: 1, maxLength: 20 }), fc.nat(), (texts, pick) => {
      const quote = texts[pick % texts.length].slice(pick % 5, (pick % 5) + 24);
      const [whole, packed, lost] = [undefined, Infinity, 0].map((bytes) => {
        const store = new WithheldStore(
          new Archive(bytes === undefined ? bytes : { block: 20, loose: 500, packed: bytes }),
        );
        for (const text of texts) store.withhold('output', text);
        return masked(`E1: ${quote}`, [store]);
      });
      expect(packed).toBe(whole);
      for (const result of [whole, lost]) expect(result).toMatch(/^E1: +<quote> ?$/);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('free text is no part of a command', () => {
  expect(withoutFreeText(['ask', '-p', NOTE, `--note=${NOTE}`, './My Files/a.txt'])).toEqual([
    ...['ask', '-p', '[withheld]', '--note=[withheld]', './My Files/a.txt'],
  ]);
  expect(withoutQuotedFreeText(`ask 'it'\\''s ${NOTE}' 'a*'`)).toBe("ask [withheld] 'a*'");
});

test.each([
  ['tool -b mode=fast', 0],
  ['curl -s -b sid=k9x2m4p7 localhost', 1],
  ['Signature: `weigh(crates, unit)`', 0],
  ['Signature: weigh(crates)', 0],
  ['Signature: k9x2m4p7Qq1Zr8==', 1],
  ['{"tokens": ["k9x2m4p7q1", "z8w3n5r6t2"]}', 2],
  ['{"tokens": 1200}', 0],
])('%s holds %i secrets', (text, count) => {
  expect(mergeSpans(findSecrets(text))).toHaveLength(count);
});
