import * as library from 'render-trace-report';
import { expect, test } from 'vitest';
import { output } from './support/command.ts';
import { DEMO } from './support/traces.ts';

test('exports these names and no others: each is a promise', () => {
  expect(Object.keys(library).sort()).toEqual(['InputError', 'readReport', 'renderReport']);
});

test.each(['html', 'json', 'markdown'])('gives the %s that the command gives', async (format) => {
  const report = await library.readReport([DEMO], { omitMessages: true });
  expect(await library.renderReport(report, format)).toBe(
    output([DEMO, '--omit-messages', '--format', format, '-o', '-']),
  );
});

test('rejects bad input with an InputError', async () => {
  await expect(library.readReport('no-such-trace')).rejects.toBeInstanceOf(library.InputError);
});
