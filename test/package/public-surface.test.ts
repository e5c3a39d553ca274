import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { exports } from '../../package.json';
import { output } from '../support/command.ts';
import { ROOT } from '../support/files.ts';

const NAMES = {
  '.': 'Evidence InputError InstructionDebugger InstructionsOptions Outcome OutputFormat ReadOptions Report Run Step readInstructions readReport renderReport',
  './record':
    'Candidate PruneOptions StepFields StepHandle Trace TraceDetails TraceOptions WorkspaceRecorder WorkspaceRecorderOptions createTrace createWorkspaceRecorder pruneTraces traceTool',
  './vitest': 'TestTrace test traceFixture',
  './vitest/reporter': 'TraceReporterOptions default',
};

test('the package has these entries and no others', () => {
  expect(Object.keys(exports)).toEqual([
    ...Object.keys(NAMES),
    './schemas/report.schema.json',
    './package.json',
  ]);
});

test.each(Object.entries(NAMES))('%s declares the names that the manual lists', (entry, expected) => {
  const file = join(ROOT, exports[entry].types);
  const program = ts.createProgram([file], { noLib: true, noResolve: true, types: [] });
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
  const names = checker.getExportsOfModule(module).map(({ name }) => name);
  expect(names.sort().join(' ')).toBe(expected);
  // An unresolved `export *` would add names unseen.
  expect(readFileSync(file, 'utf8')).not.toMatch(/export (?:type )?\*/);

  const manual = readFileSync(join(ROOT, 'docs/usage.md'), 'utf8');
  expect(names.filter((name) => name !== 'default' && !manual.includes(`\`${name}\``))).toEqual([]);
});

test('the help of every command has examples', () => {
  const commands: string[][] = [[]];
  for (const command of commands) {
    const help = output([...command, '--help']);
    expect(help.split('Examples:')[1]).toContain(`${['render-trace-report', ...command].join(' ')}`);
    const listed = help.split('Commands:\n')[1]?.split('\n\n')[0] ?? '';
    for (const [name] of listed.matchAll(/(?<=^ {2})(?!help)\w+/gm)) commands.push([...command, name]);
  }
  expect(commands).toContainEqual(['debug', 'export']);
});
