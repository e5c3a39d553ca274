import { statSync } from 'node:fs';
import { agbrowseRecords } from './generate/agbrowse.ts';
import { contextRecords } from './generate/context.ts';
import { governedRecords } from './generate/governed.ts';
import { measureSideBySide } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

const EVENTS = 100_000;
const GENERATORS = { Context: contextRecords, governed: governedRecords, agbrowse: agbrowseRecords };

export function benchCommand(): void {
  const report = scratchPath('report.html');
  const [small] = measureSideBySide([BIN, 'fixtures/context/docs-build-fails', '-o', report]);
  printFigure('The demo: time', small!.seconds, 's');
  printFigure('The demo: report', statSync(report).size / 1000, 'kB', 300);

  for (const [format, generate] of Object.entries(GENERATORS)) {
    const trace = writeRecords('trace.jsonl', generate(EVENTS, seededRandom(1)));
    const [floor, ours] = measureSideBySide(['scripts/bench/floor.mjs', trace], [BIN, trace, '-o', report]);
    const work = `100,000 ${format} events`;
    printFigure(`${work} (${Math.round(statSync(trace).size / 1e6)} MB): time`, ours!.seconds, 's');
    printFigure(`${work}: against the floor`, ours!.seconds / floor!.seconds, '×', 5);
    printFigure(`${work}: peak memory`, ours!.megabytes, 'MB', 400);
    printFigure(`${work}: report`, statSync(report).size / 1e6, 'MB', 25);
  }
}
