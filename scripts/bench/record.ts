import { execFileSync } from 'node:child_process';
import { median } from './measure.ts';
import { printFigure } from './table.ts';
import { benchWorkspaceRecorder } from './workspace-recorder.ts';
import { scratchPath } from './workspace.ts';

const ROUNDS = 5;
const STEPS = 5000;

/** Prints the import's time and each step's, in milliseconds. A step has every field, and two 2 kB snapshots. */
const PROGRAM = `
  const began = performance.now();
  const { createTrace } = await import('render-trace-report/record');
  const imported = performance.now();
  const page = '<p>An item in the cart</p>'.repeat(80);
  createTrace({ dir: process.argv[1], command: 'bench' }).run((trace) => {
    for (let index = 0; index < ${STEPS}; index++) {
      const [ref, selector] = ['@e' + index, '#item-' + index];
      const fields = { intent: 'item.add', action: 'click', before: page, selectorsTried: ['#old', selector] };
      trace.step(fields, (step) => step.set({
        ref, selector, strategy: 'css', cache: 'miss', after: page,
        candidates: [{ ref, selector, ok: true }], evidence: { added: true },
      }));
    }
  });
  console.log(JSON.stringify({ load: imported - began, step: (performance.now() - imported) / ${STEPS} }));`;

export function benchRecord(): void {
  const on = measure(scratchPath('recorded'));
  printFigure('Importing the recording entry', on.load, 'ms');
  printFigure('A recorded step with every field', on.step * 1000, 'µs', 1000);
  printFigure('The same step with recording off', measure('').step * 1000, 'µs');
  benchWorkspaceRecorder();
}

function measure(dir: string): { load: number; step: number } {
  const rounds = Array.from({ length: ROUNDS }, (): ReturnType<typeof measure> =>
    JSON.parse(
      execFileSync(process.execPath, ['--input-type=module', '-e', PROGRAM, dir], { encoding: 'utf8' }),
    ),
  );
  return { load: median(rounds.map(({ load }) => load)), step: median(rounds.map(({ step }) => step)) };
}
