import { Option, type Command } from 'commander';
import { join, relative } from 'node:path';
import { systemReason } from '../input/system-error.ts';
import { InputError } from '../common/error.ts';
import { plural } from '../common/units.ts';
import type { Inspection } from './workspace/inspect.ts';
import { toJson } from '../output/json.ts';
import { examples } from './examples.ts';
import { tell } from './terminal.ts';

interface DebugFlags {
  format?: 'json';
  output?: string;
}

export function defineDebugCommand(program: Command): void {
  const debug = program
    .command('debug')
    .description("switch, inspect and export the workspace's trace")
    .addHelpText('after', examples('debug enable', 'debug status', 'debug export -o .tmp/replay.json'));
  const define = (name: string, description: string, format: string): Command =>
    debug
      .command(name)
      .description(description)
      .addOption(new Option('--format <format>', format).choices(['json']))
      .addHelpText('after', examples(`debug ${name}`));

  define('enable', 'set context.debug in package.json', 'print the status too').action((flags) =>
    toggle(true, flags),
  );
  define('disable', 'remove context.debug from package.json; the trace stays', 'print the status too').action(
    (flags) => toggle(false, flags),
  );
  define('status', 'print whether tracing is on, and what is recorded', 'the default').action(status);
  define('export', 'write the trace as one JSON document', 'the default')
    .option('-o, --output <path>', 'below .tmp, from the workspace; default: replay.json beside the trace')
    .action(exportTrace);
}

async function toggle(isOn: boolean, { format }: DebugFlags): Promise<void> {
  const root = await workspace();
  const path = relative('.', join(root, 'package.json'));
  const { setTracing } = await import('./workspace/setting.ts');
  const hasChanged = setTracing(path, isOn);
  tell(`Tracing is ${hasChanged ? 'now' : 'already'} ${isOn ? 'on' : 'off'} in ${path}.`);
  if (hasChanged && !isOn) await noteGap(root);
  if (format) await status();
}

async function noteGap(root: string): Promise<void> {
  const { markDisabled } = await import('../record/workspace/disabled.ts');
  const { TRACE_FOLDER } = await import('../record/workspace/workspace.ts');
  try {
    markDisabled(join(root, TRACE_FOLDER));
  } catch (error) {
    tell(`Warning: the trace will not show that tracing was off: ${systemReason(error)}.`);
  }
}

async function status(): Promise<void> {
  const { statusOf } = await import('./workspace/inspect.ts');
  const { readJsonObject } = await import('../record/workspace/workspace.ts');
  const root = await workspace();
  print(statusOf(root), 'count');
  const manifest = relative('.', join(root, 'package.json'));
  if (!readJsonObject(manifest))
    tell(`Warning: tracing is off, since ${manifest} cannot be read as a JSON object.`);
}

async function exportTrace({ output }: DebugFlags): Promise<void> {
  const { exportReplay } = await import('./workspace/inspect.ts');
  print(exportReplay(await workspace(), output), 'export');
}

async function workspace(): Promise<string> {
  const { findWorkspace } = await import('../record/workspace/workspace.ts');
  const found = findWorkspace('.');
  if (found) return found;
  throw new InputError('There is no package.json in this folder or above it; "npm init -y" creates one.');
}

function print({ json, damagedLines, droppedEvents }: Inspection, result: string): void {
  process.stdout.write(toJson(json, 2));
  if (damagedLines > 0)
    tell(`Incomplete: dropped ${plural(damagedLines, 'damaged line')} from the ${result}.`);
  if (droppedEvents > 0) tell(`Incomplete: the last ${plural(droppedEvents, 'event')} could not be written.`);
}
