import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorkspaceRecorder } from '../../src/record/index.ts';
import { printFigure } from './table.ts';
import { scratchPath } from './workspace.ts';

const STEPS = 500;
const EVENTS = 3 * STEPS + 2;
const LONG_TRACE_BYTES = 100e6;

export function benchWorkspaceRecorder(): void {
  const cwd = scratchPath('recorded-workspace');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  printCost('tracing off', cwd);
  writeFileSync(join(cwd, 'package.json'), '{"context":{"debug":true}}');
  printCost('new trace', cwd);

  const events = join(cwd, '.tmp/context-runtime/debug/events.jsonl');
  const recorded = readFileSync(events);
  for (let bytes = 0; bytes < LONG_TRACE_BYTES; bytes += recorded.length) appendFileSync(events, recorded);
  printCost('100 MB trace', cwd);
}

function printCost(condition: string, cwd: string): void {
  const onError = (error: unknown): void => {
    console.error(error);
    process.exitCode = 1;
  };
  const recorder = createWorkspaceRecorder({ cwd, onError });
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  recorder.invocation(['agent', 'run'], () => {
    for (let step = 0; step < STEPS; step++) {
      recorder.evaluated({ status: 'actionable', revision: `r${step}`, route: { node: 'build' } });
      recorder.action({ node: 'build', command: ['npm', 'run', 'build'] }, (receipt) =>
        receipt({ exitCode: 0, stdout: 'done\n' }),
      );
    }
  });
  const { user, system } = process.cpuUsage(cpuBefore);
  const work = `Workspace recorder, ${condition}`;
  printFigure(`${work}: time per event`, (performance.now() - start) / EVENTS, 'ms');
  printFigure(`${work}: CPU per event`, (user + system) / 1000 / EVENTS, 'ms');
}
