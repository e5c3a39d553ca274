import { describe, expect, it } from 'vitest';
import { groupByCause } from '../../src/report/causes.ts';
import type { Outcome, Run } from '../../src/model/report.ts';

type Brief = Pick<Run, 'id' | 'key' | 'title' | 'outcome' | 'diagnosis' | 'test'>;

function run(title: string, finding: string, message = 'no', outcome: Outcome = 'failed'): Brief {
  return {
    id: title,
    key: title,
    title,
    outcome,
    diagnosis: { finding, headline: `${finding}: ${message}` },
  };
}

function causes(...messages: string[]): string[] {
  const runs = messages.map((message, index) => run(`run ${index}`, 'It failed', message));
  return groupByCause(runs).map(({ cause }) => cause.replace('It failed: ', ''));
}

describe('groupByCause', () => {
  it.each([
    ['timed out after 5003ms', 'timed out after 5.1 s', 'timed out after …'],
    ['expected 0.71 to be above 0.8', 'expected 0.6 to be above 0.8', 'expected … to be above 0.8'],
    ['used 404 tokens', 'used 1,200 tokens', 'used … tokens'],
    ['bad [redacted:key#1]', 'bad [redacted:key#12]', 'bad [redacted:key#…]'],
    ['session 4637172387c3 is gone', 'session ab12cd34ef56 is gone', 'session … is gone'],
    ['req_011CTx9aB3kLmZ was lost', 'req_7Hq2PzzW81nBvc was lost', 'req_… was lost'],
    ['at 2026-03-14T09:30:00Z', 'at 2026-03-15T10:00:01.5Z', 'at …'],
    ['refused by localhost:40123', 'refused by localhost:39001', 'refused by localhost:…'],
  ])('joins "%s" and "%s"', (first, second, cause) => {
    expect(causes(first, second)).toEqual([cause]);
  });

  it.each([
    ['exited with code 1', 'exited with code 137'],
    ['the registry answered 401', 'the registry answered 503'],
    ['TS2345 in main.ts', 'TS2322 in main.ts'],
    ['gpt-4 is unknown', 'gpt-5 is unknown'],
    ["expected 'Paris' to be 'Rome'", "expected 'sorry' to contain 'refund'"],
  ])('keeps "%s" and "%s" apart', (first, second) => {
    expect(causes(first, second)).toHaveLength(2);
  });

  it("ignores the run's own name, but not what broke", () => {
    const fixture = (name: string, intent: string): Brief =>
      run(`web-ai eval ${name}`, `Eval fixture ${name} could not resolve ${intent}`);
    const groups = groupByCause([
      fixture('grok/a', 'send.click'),
      fixture('gemini/b', 'composer.fill'),
      fixture('chatgpt/c', 'composer.fill'),
      run('query on grok', 'query on grok timed out'),
      run('query on gemini', 'query on gemini timed out'),
    ]);
    expect(groups.map(({ cause, runs }) => [cause, runs.length])).toEqual([
      ['Eval fixture … could not resolve composer.fill: no', 2],
      ['… timed out: no', 2],
      ['Eval fixture grok/a could not resolve send.click: no', 1],
    ]);
  });

  it('joins tests by their assertion, unless their traces failed in different ways', () => {
    const test = (name: string, key: string, finding?: string): Brief => ({
      ...run(name, 'Test failed', 'expected false to be true'),
      key,
      test: { key: name, name, status: 'failed', trace: { outcome: finding ? 'failed' : 'ok', finding } },
    });
    const groups = groupByCause([
      test('failed', 'query'),
      test('refunds', 'query'),
      test('cart', 'query on grok', 'query on grok timed out'),
      test('help', 'query on gemini', 'query on gemini timed out'),
      test('home', 'query on grok', 'query on grok was refused'),
    ]);
    expect(groups.map(({ cause }) => cause.replace('Test failed: expected false to be true', '*'))).toEqual([
      '*',
      '*. In the trace: … timed out.',
      '*. In the trace: query on grok was refused.',
    ]);
  });

  it('leaves out ok runs, and orders the rest whatever order they come in', () => {
    const runs = [
      run('s', 'It was held', 'no', 'stopped'),
      run('b', 'It broke'),
      run('a', 'It broke'),
      { id: 'u', key: 'u', title: 'u', outcome: 'unknown' as const },
      { id: 'k', key: 'k', title: 'k', outcome: 'ok' as const },
    ];
    const groups = groupByCause(runs);
    expect(groups.map((group) => group.runs.map(({ id }) => id))).toEqual([['a', 'b'], ['s'], ['u']]);
    expect(groupByCause(runs.toReversed())).toEqual(groups);
  });
});
