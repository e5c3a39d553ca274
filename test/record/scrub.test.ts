import { expect, test } from 'vitest';
import { Scrubber } from '../../src/record/scrub.ts';

const scrubText = (text, limit) => new Scrubber().text(text, limit);
const scrubJson = (value) => new Scrubber().json(value);

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

test('marks carry no number, and a second pass changes nothing', () => {
  const once = scrubText(`use ${TOKEN} as ann@example.com`);
  expect([once, scrubText(once)]).toEqual(Array(2).fill('use [redacted] as [redacted]'));
});

test('no cut leaves the start of a secret', () => {
  expect(scrubText(`key ${TOKEN} and more words`, 20)).toBe('key [redacted] an[…]');
  for (let pad = 31_960; pad < 32_000; pad++)
    expect(scrubText(`${'x'.repeat(pad)} ${TOKEN}`, Infinity)).not.toContain('ghp');
});

test('masks by key, by flag and wherever a known secret is quoted', () => {
  expect(
    scrubJson({
      note: 'sent correct-horse',
      password: 'correct-horse',
      headers: [{ name: 'Authorization', value: 'abc' }],
      argv: ['curl', '--token', 'abc', '-u', 'ann:pw12', '--retry', '3'],
      'a@example.com': 1,
      'b@example.com': 2,
      maxTokens: 5,
    }),
  ).toEqual({
    note: 'sent [redacted]',
    password: '[redacted]',
    headers: [{ name: 'Authorization', value: '[redacted]' }],
    argv: ['curl', '--token', '[redacted]', '-u', expect.not.stringContaining('pw12'), '--retry', '3'],
    '[redacted]': 1,
    '[redacted] 5': 2,
    maxTokens: 5,
  });
});

test('any value becomes bounded JSON', () => {
  const value = {
    big: 10n,
    get broken() {
      throw new Error('no');
    },
    call() {},
  };
  value.self = value;
  expect(scrubJson(value)).toEqual({ big: '10', broken: '[unreadable]', self: '[circular]' });
  expect(JSON.stringify(scrubJson(JSON.parse('{"__proto__":1}')))).toBe('{"__proto__":1}');
  let deep = [];
  for (let depth = 0; depth < 100_000; depth++) deep = [deep, deep];
  for (const huge of [deep, new Array(2 ** 32 - 1), 'x '.repeat(1e7)])
    expect(JSON.stringify(scrubJson(huge)).length).toBeLessThan(20_000);
});
