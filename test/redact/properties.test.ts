import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Intake } from '../../src/redact/intake.ts';
import { ValueMatcher } from '../../src/redact/secrets/value-matcher.ts';
import { GITHUB_TOKEN, redactAgain, redactRun, step, withheldOf } from './drafts.ts';
import { MASKED, SURVIVORS } from './examples.ts';

const SEED = 20;

const fragment = fc.oneof(
  fc.constantFrom(...MASKED.map(([text]) => text), ...SURVIVORS),
  fc.constantFrom(
    ...' \n\t"\'\\=:/@#',
    '[…]',
    '[… 2 lines cut]',
    '[redacted:ip#3]',
    'token',
    '\ud83d',
    '\u200b',
  ),
  fc.string({ unit: 'binary', maxLength: 4 }),
  fc.integer({ min: 150, max: 500 }).map((length) => '~'.repeat(length)),
);
const text = fc.array(fragment, { maxLength: 10 }).map((fragments) => fragments.join(''));

it('gives the same bytes when a stored report is redacted again', () => {
  const options = fc.record({
    includeContent: fc.boolean(),
    omitMessages: fc.boolean(),
    redact: fc.subarray(['e', ' ', '2', 'cut', '…', '\n'], { maxLength: 2 }),
  });
  fc.assert(
    fc.property(fc.tuple(text, text, text, text), options, ([a, b, c, d], options) => {
      const intake = new Intake(options);
      const report = redactRun(
        {
          title: intake.identity(d),
          withheld: withheldOf('prompt', c),
          diagnosis: { finding: a, message: b + c, stepId: a },
          steps: [a, b].map((id) =>
            step({
              id,
              name: d,
              evidence: [
                { type: 'error', title: c, message: id + d },
                intake.content('In', 'input', { a, token: d }),
              ],
            }),
          ),
        },
        options,
        intake,
      );
      expect(JSON.stringify(redactAgain(report))).toBe(JSON.stringify(report));
      expect(JSON.stringify(redactAgain(report, options))).toBe(JSON.stringify(report));
    }),
    { seed: SEED, numRuns: 200 },
  );
});

it.each([200, 334, 500, 2000, 20_000])(
  'leaves no piece of a secret that slides across character %i',
  (limit) => {
    const learned = 'Jx4Qz8Vw2Kq6Zj';
    for (const secret of [GITHUB_TOKEN, learned]) {
      const pieces = Array.from({ length: secret.length - 3 }, (_, index) => secret.slice(index, index + 4));
      for (let start = limit - 70; start <= limit; start++) {
        const long = `${'.'.repeat(start)}${secret}${'.'.repeat(130 + (start % 40))}`;
        const intake = new Intake({ includeContent: true });
        intake.learnSecrets({ password: learned });
        const evidence = [intake.content('Out', 'output', long)];
        const fields = { id: long, title: long, diagnosis: { finding: long, message: long }, evidence };
        const json = JSON.stringify(redactRun(fields, {}, intake));
        expect(pieces.filter((piece) => json.includes(piece))).toEqual([]);
      }
    }
  },
);

it('matches many values as a search for each would', () => {
  const word = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'abc'), minLength: 1, maxLength });
  fc.assert(
    fc.property(fc.array(word(5)), word(40), (values, haystack) => {
      const expected = [...haystack].flatMap((_, index) => {
        const lengths = values
          .filter((value) => haystack.endsWith(value, index + 1))
          .map(({ length }) => length);
        return lengths.length > 0 ? [{ start: index + 1 - Math.max(...lengths), end: index + 1 }] : [];
      });
      expect(new ValueMatcher(values).find(haystack)).toEqual(expected);
    }),
    { seed: SEED, numRuns: 300 },
  );
});
