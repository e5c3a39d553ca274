import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { openStoredReport } from '../../src/load/stored-report.ts';
import { REPORT } from '../../src/report/roles.ts';
import { redactAgain, redactRun, redactStep, step } from './drafts.ts';

/** What the compiler says of the table of roles, with `fields` added to the model's `Step`. */
function errorsWith(fields) {
  const options = {
    strict: true,
    allowImportingTsExtensions: true,
    noEmit: true,
    types: [],
    lib: ['lib.es5.d.ts'],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => readFileSync(path, 'utf8').replace('export interface Step {', `$& ${fields}`);
  const table = resolve('src/report/roles.ts');
  const program = ts.createProgram([table], options, host);
  return program
    .getSemanticDiagnostics(program.getSourceFile(table))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))
    .join('\n');
}

test('a field with no text needs no role', () => {
  expect(errorsWith('added?: { count: number; isNew: boolean }[];')).toBe('');
});

test.each(['string', "'a' | 'b'", '{ inner: { text?: string }[] }', 'Record<string, number>', 'unknown'])(
  'a new field of type %s does not compile without a role',
  (type) => expect(errorsWith(`added?: ${type};`)).toContain("Property 'added' is missing"),
);

const schema = JSON.parse(readFileSync('schemas/report.schema.json', 'utf8'));

/** Each string that the schema admits, with the table's role for it. */
function* stringsOf(node, roles, path) {
  if (node.$ref) yield* stringsOf(schema.$defs[node.$ref.split('/').at(-1)], roles, path);
  if (node.items) yield* stringsOf(node.items, roles, path);
  for (const each of node.oneOf ?? node.anyOf ?? []) yield* stringsOf(each, roles, path);
  for (const [field, each] of Object.entries(node.properties ?? {}))
    yield* stringsOf(each, roles?.[field], `${path}.${field}`);
  const isClosed = typeof (node.enum?.[0] ?? node.const) === 'string';
  if (isClosed || [node.type].flat().includes('string'))
    yield { path, role: roles, isClosed, pattern: node.pattern };
}

test('in a stored report every string has a role, and those that go unmasked can hold no text', () => {
  const strings = [...stringsOf(schema, REPORT, 'report')];
  expect(strings.length).toBeGreaterThan(200);
  expect(strings.filter(({ role }) => typeof role !== 'string' || role === 'unpublished')).toEqual([]);
  expect(strings.filter(({ role, isClosed }) => role === 'closed' && !isClosed)).toEqual([]);
  expect(strings.filter(({ role, pattern }) => role === 'image' && !pattern)).toEqual([]);
});

const pathsOf = (roles, path) =>
  typeof roles === 'object'
    ? Object.entries(roles).flatMap(([field, each]) => pathsOf(each, `${path}.${field}`))
    : roles === 'unpublished'
      ? []
      : [path];

test('every string that is published is in the schema, and so survives being stored', () => {
  const stored = new Set(Array.from(stringsOf(schema, REPORT, 'report'), ({ path }) => path));
  expect(pathsOf(REPORT, 'report').filter((path) => !stored.has(path))).toEqual([]);
});

test('a stored report with text in a closed set is refused', () => {
  const stored = JSON.parse(JSON.stringify(redactRun({ steps: [step({ kind: 'the merger' })] })));
  expect(() => openStoredReport(stored)).toThrow('not a valid report');
});

test("a string that the table lacks is left out, and so are a draft's own fields", () => {
  const steps = [step({ extra: 'the merger', nested: { text: 'the merger' } })];
  const report = redactRun({ steps, log: { agent: 'claude', cwd: '/the merger', loads: [] } });
  expect(JSON.stringify(report)).not.toMatch(/merger|"log"/);
});

const errors = Array.from({ length: 12 }, (_, line) => ({
  test: 'password',
  message: `hunter${line}2024!`,
  file: 'a.js',
  line,
}));

test('words that are put together after masking come back from a stored report unchanged', () => {
  const call = { does: 'run', subject: 'x'.repeat(499), exitCode: 1 };
  const report = redactRun({ steps: [step({ errors, call })], ending: { how: 'error', stepId: 's1' } });
  expect(report.diagnosis.headline).toContain('password');
  expect(JSON.stringify(redactAgain(report))).toBe(JSON.stringify(report));
});

test('omitting messages drops recognised errors whole', () => {
  expect(redactStep({ errors }, { omitMessages: true })).toEqual(step());
});
