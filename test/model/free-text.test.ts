import { expect, test } from 'vitest';
import { freeTextOf } from '../../src/report/free-text.ts';
import { fixture } from '../support/files.ts';
import { reportOf } from '../support/reports.ts';

const listed = (report) => Object.fromEntries(freeTextOf(report).map(({ title, texts }) => [title, texts]));

test('each text is listed once, in the first group that it belongs to', () => {
  const facts = [{ label: 'Command', value: 'make', kind: 'command' }];
  const steps = [
    { id: 's1', key: 'lookup', name: 'lookup', files: ['acme/plan.md'], message: 'no seat' },
    { id: 's2', name: 'lookup', summary: '#buy', evidence: [{ type: 'facts', title: 'Call', facts }] },
  ];
  expect(listed({ runs: [{ title: 'Nightly', actor: 'ana', outcome: 'ok', steps }] })).toEqual({
    Messages: ['no seat'],
    'Names and titles': ['Nightly', 'ana', 'lookup'],
    'Commands and arguments': ['make'],
    'Paths and addresses': ['acme/plan.md'],
    'Other values': ['#buy'],
    'Labels and sentences': ['Call', 'Command'],
    'Ids and keys': ['s1', 's2'],
  });
});

test('what only the baseline holds is listed as such', () => {
  const row = { good: { name: 'deploy', message: 'no seat' }, changes: [{ good: '--to acme' }] };
  const run = { steps: [{ name: 'deploy' }], comparison: { rows: [row] } };
  expect(listed({ runs: [run], baseline: { unpaired: [{ title: 'Old job' }] } })).toEqual({
    'Names and titles': ['deploy'],
    'Values from the baseline': ['no seat', '--to acme', 'Old job'],
  });
});

test('of a whole report, only the words of closed sets and images are not listed', async () => {
  const report = await reportOf([fixture('reports', 'version-1-rare.json')]);
  const texts = new Set(freeTextOf(report).flatMap(({ texts }) => texts));
  const unlisted = new Set();
  JSON.stringify(report, (field, value) => {
    if (typeof value === 'string' && !texts.has(value) && !/^[a-zM /-]{0,20}$/.test(value))
      unlisted.add(field);
    return value;
  });
  expect([...unlisted].filter((field) => field !== 'base64')).toEqual([]);
  expect(texts.size).toBeGreaterThan(50);
});
