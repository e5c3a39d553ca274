import { expect, test } from 'vitest';
import { echoesOf, withoutEchoes } from '../../src/conversation/input-echo.ts';
import { redactText } from '../../src/redact/redact.ts';

const KEY = ['sk', 'ant', 'api03', 'Zq81LmNv72KdPw63XyTe'].join('-');

test.each([
  ['a private phrase', 'No match for a private phrase.', 'No match for [input].'],
  [KEY.slice(0, 10), `.env:1: ${KEY}`, '.env:1: [redacted:token#1]'],
  [
    'Authorization: Bearer',
    'sent Authorization: Bearer Zq81LmNv72Kd',
    'sent Authorization: Bearer [redacted:credential#1]',
  ],
  ['postgres://', 'url postgres://app:Zq81LmNv@db/shop', 'url postgres://[redacted:credential#1]@db/shop'],
  [`use ${KEY} now`, `rejected: use ${KEY} now`, 'rejected: [input]'],
])('an error that quotes the input %j', (pattern, error, shown) => {
  expect(redactText(withoutEchoes(error, echoesOf({ does: 'search' }, { pattern })))).toBe(shown);
});
