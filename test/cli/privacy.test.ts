import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { everyOutput, jsonOf, output, writeHtml } from '../support/command.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { governedCall } from '../support/traces.ts';

const PROMPT = 'Draft the quarterly letter to the harbour board';
const PASSWORD = 'correct-horse-9931';

const trail = () =>
  folderWith({
    'call.json': governedCall({
      capability: 'llm.chat',
      input: { messages: [{ role: 'user', content: PROMPT }], password: PASSWORD },
      output: { text: 'Dear members of the board' },
      error: { code: 'UPSTREAM_REJECTED', message: `quota exhausted for Initech (${PASSWORD}): "${PROMPT}"` },
    }),
  });

test('by default the cause shows, and no output holds the conversation or a secret that an error quotes', () => {
  const text = everyOutput(trail());
  expect(text).toContain('quota exhausted for Initech');
  expect(text).not.toMatch(/quarterly letter|Dear members|correct-horse/);
});

test('--include-content keeps the conversation, still masks secrets, and warns', () => {
  const text = everyOutput(trail(), '--include-content');
  expect(text).toContain('Dear members of the board');
  expect(text).not.toContain(PASSWORD);
  const { html, stdout } = writeHtml(trail(), '--include-content');
  for (const each of [html, stdout]) expect(each).toContain('This report includes prompts');
});

describe.each([
  ['a trace', trail],
  ['a stored report', () => join(folderWith({ 'report.json': jsonOf(trail()) }), 'report.json')],
])('%s can be narrowed', (_, input) => {
  test('by --omit-messages, to codes and structure', () => {
    const text = everyOutput(input(), '--omit-messages');
    expect(text).toContain('UPSTREAM_REJECTED');
    expect(text).not.toContain('quota exhausted');
  });

  test('by --redact', () => {
    const text = everyOutput(input(), '--redact', 'Initech', '--redact', 'quota');
    expect(text).toContain('exhausted for');
    expect(text).not.toMatch(/Initech|quota exh/);
  });
});

test('a stored report is scanned again, loses fields that we do not know, and cannot be widened', () => {
  const stored = jsonOf(trail());
  stored.runs[0].title = 'sent by someone@example.org';
  stored.runs[0].steps[0].smuggled = 'hidden passenger';
  const text = everyOutput(join(folderWith({ 'report.json': stored }), 'report.json'), '--include-content');
  expect(text).toContain('sent by [redacted:');
  expect(text).not.toMatch(/someone@|hidden passenger|Dear members/);
});

test('screenshots go in only on request, and only real images inside the folder of the trace', () => {
  const png = (label) => Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.from(label)]);
  const paths = ['shots/inside.png', '../outside.png', 'link.png', 'notes.png', 'absent.png'];
  const trace = {
    traceVersion: 1,
    traceId: 'aa11',
    command: 'web-ai query',
    steps: [{ type: 'command-result', status: 'error' }],
    artifacts: paths.map((path) => ({ kind: 'screenshot', path })),
    capturedAt: '2026-03-14T09:00:00.000Z',
  };
  const folder = folderWith({
    'traces/aa11.jsonl': jsonLines([trace]),
    'traces/shots/inside.png': png('inside'),
    'traces/notes.png': 'not an image',
    'outside.png': png('outside'),
  });
  symlinkSync(join(folder, 'outside.png'), join(folder, 'traces/link.png'));
  const imagesOf = (...flags) => output([folder, '--format', 'json', ...flags]).match(/"base64":"[^"]*"/g);

  expect(imagesOf()).toBeNull();
  expect(imagesOf('--screenshots')).toEqual([`"base64":"${png('inside').toString('base64')}"`]);
});
