import { describe, expect, it } from 'vitest';
import { redactText } from '../../src/redact/redact.ts';
import { withMarkers } from '../redact/examples.ts';

describe('a megabyte of repetition', () => {
  const megabyteOf = (unit: string): string => unit.repeat(Math.ceil(1e6 / unit.length));

  it.each([
    ...'aA1 .-_@%\\"/:+=?[<\n',
    ...[
      'eyJ',
      'sk-',
      'a@',
      'a.',
      '1.',
      '://',
      'x://a:',
      '%25',
      '\\"',
      'token',
      'token ',
      '--token ',
      'Bearer ',
    ],
    ...['BEGIN ', '-u ', '-u-', '[redacted', '[redacted]', 'token="" ', 'token:{', 'fe8:', 'QUFB'],
    ...['a:b@', 'a@b:', 'machine ', 'basic ', 'secrets', 'discord.com/'],
  ])('of %j is kept', (unit) => {
    const text = megabyteOf(unit);
    expect(redactText(text) === text).toBe(true);
  });

  it.each([
    ['ghp_', '«token»'],
    ['AKIA', '«token»'],
    ['token=', '«token»'],
    ['a?b=', 'a?b=«url-value»'],
    ['BEGIN PRIVATE KEY', '«private-key»'],
    ['/home', `${'/home/«user»'.repeat(5)}/home/«user2»`],
  ])('of %j is masked', (unit, masked) => {
    expect(redactText(megabyteOf(unit)).slice(0, 1000)).toBe(withMarkers(masked));
  });

  it('is searched for a value that nearly matches everywhere, or does', () => {
    const text = megabyteOf('a');
    expect(redactText(text, { redact: [`${'a'.repeat(50_000)}b`] }) === text).toBe(true);
    expect(redactText(text, { redact: ['a'.repeat(50_000)] })).toBe('[redacted:custom#1]');
  });
});
