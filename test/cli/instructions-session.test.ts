import { join } from 'node:path';
import { expect, test } from 'vitest';
import { everyOutput, jsonOf, output, run, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { SESSION_PROJECT, writeSession } from '../support/session.ts';

const flagsFor = (session) => ['--root', folderWith(SESSION_PROJECT), '--no-home', '--session', session];

test('a query tells whether the session got a rule', () => {
  const flags = flagsFor(writeSession());
  const verdictOn = (phrase) =>
    jsonOf('instructions', 'search', phrase, ...flags).matches.map(({ active, verdict }) => [
      active,
      verdict.reason,
    ]);
  expect(verdictOn('in cents')).toEqual([[true, 'The log shows it. Sent once a file under api/ is read.']]);
  expect(verdictOn('every input')).toEqual([
    [
      false,
      'The log shows no load of it by the main agent. Sent once a file under web/ is read. A subagent loaded it.',
    ],
  ]);
  expect(
    output(['instructions', 'effective', ...flags])
      .split('\n')
      .slice(1, 3),
  ).toEqual([
    '  Observed in the log of Claude Code 2.1.358.',
    '  ~/.claude/CLAUDE.md: loaded, not examined.',
  ]);
});

test('a trace of another kind is no session', () => {
  const { status, stderr } = run([
    'instructions',
    'effective',
    ...flagsFor(fixture('context', 'docs-build-fails')),
  ]);
  expect(status).toBe(2);
  expect(stderr).toContain('Found no Claude Code, Codex or Gemini CLI session in');
});

test('warns when the session seems to be of another project', () => {
  const warningFor = (files) => writeHtml(writeSession(), '--instructions', folderWith(files)).stderr;
  expect(warningFor({ 'CLAUDE.md': 'Something else.' })).toContain('may be of another project');
  expect(warningFor(SESSION_PROJECT)).not.toContain('Warning');
});

test('--fail-on sees a step against a rule', () => {
  const statusWith = (rule) => {
    const project = folderWith({ ...SESSION_PROJECT, 'AGENTS.md': rule });
    return run([
      writeSession(),
      '--instructions',
      project,
      '--format',
      'json',
      '--fail-on',
      'ignored-instruction',
    ]).status;
  };
  expect(['Never edit `api/cart.js`.', 'Never edit `dist/`.'].map(statusWith)).toEqual([1, 0]);
});

test('a stored report keeps the join, and renders the same page', () => {
  const args = [writeSession(), '--instructions', folderWith(SESSION_PROJECT)];
  const stored = folderWith({ 'report.json': output([...args, '--format', 'json']) });
  expect(writeHtml(join(stored, 'report.json')).html).toBe(writeHtml(...args).html);
});

test('no output holds personal text or the user name', () => {
  const all = everyOutput(writeSession(), '--instructions', folderWith(SESSION_PROJECT));
  for (const text of ['teapot', 'Be brief', '/home/user']) expect(all).not.toContain(text);
});
