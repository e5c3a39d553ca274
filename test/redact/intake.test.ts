import { describe, expect, it } from 'vitest';
import { Intake } from '../../src/redact/intake.ts';
import { redactText } from '../../src/redact/redact.ts';

function secretsOf(value: unknown): string[] {
  const intake = new Intake({});
  intake.content('Input', 'input', value);
  return [...intake.secrets].sort();
}

describe('content', () => {
  it.each([
    ['a private question', 'text, 18 characters'],
    ['', 'empty text'],
    [undefined, 'nothing'],
    [null, 'null'],
    [4921, 'number'],
    [[], 'empty list'],
    [['a', 'b'], 'list of 2 items, about 9 bytes'],
    [{}, 'empty object'],
    [{ path: 'x', ok: false, limit: 20 }, 'object with 3 keys (path, ok, limit), about 34 bytes'],
    [{ password: 4921, token: 'x' }, 'object with 2 keys (password, token), about 29 bytes'],
    [{ id: 1, 'ada@example.test': 2 }, 'object with 2 keys (id and 1 more), about 29 bytes'],
  ])('keeps only the shape of %j, in words that the scanner leaves alone', (value, shape) => {
    expect(new Intake({}).content('Input', 'input', value)).toEqual({
      type: 'withheld',
      title: 'Input',
      kind: 'input',
      shape,
    });
    expect(redactText(shape)).toBe(shape);
  });

  it('keeps text as it is and indents JSON, on request', () => {
    const intake = new Intake({ includeContent: true });
    expect(intake.content('A', 'answer', 'hi\n')).toMatchObject({ type: 'content', text: 'hi\n' });
    expect(intake.content('A', 'output', { a: 1 })).toMatchObject({ text: '{\n  "a": 1\n}' });
  });

  it('learns from, and shows the top of, a value nested 100,000 deep', () => {
    const deep = JSON.parse(`${'['.repeat(1e5)}{"token":"at-the-bottom"}${']'.repeat(1e5)}`);
    const intake = new Intake({ includeContent: true });
    expect(intake.content('Input', 'input', deep)).toMatchObject({
      text: expect.stringContaining('"(nested too deeply to show)"'),
    });
    expect([...intake.secrets]).toEqual(['at-the-bottom']);
  });
});

describe('learned secrets', () => {
  it('are the values under secret-named keys', () => {
    expect(
      secretsOf({
        headers: [{ name: 'X-Api-Key', value: 'from-a-pair' }],
        cookies: [{ name: 'sid', value: 'from-a-jar', domain: 'example.test' }],
        db: { adminPassword: 'from-a-key', secret: 12345678 },
      }),
    ).toEqual(['12345678', 'from-a-jar', 'from-a-key', 'from-a-pair']);
  });

  it('are found in nested and in cut JSON strings', () => {
    const body = JSON.stringify({ inner: JSON.stringify({ accessToken: 'twice-nested' }) });
    expect(secretsOf({ body, preview: '{"password":"cut-in-the-mid' })).toEqual([
      'cut-in-the-mid',
      'twice-nested',
    ]);
  });

  it('leave out counts, modes, placeholders and short values', () => {
    expect(
      secretsOf({
        inputTokens: 123456789,
        cacheKey: 'a1b2c3d4e5',
        credentials: 'same-origin',
        auth: 'interactive',
        token: '${GITHUB_TOKEN}',
        password: 'short',
      }),
    ).toEqual([]);
  });
});
