import { statSync } from 'node:fs';
import { agbrowseRecords } from './generate/agbrowse.ts';
import { claudeCodeRecords } from './generate/claude-code.ts';
import { codexRecords } from './generate/codex.ts';
import { contextRecords } from './generate/context.ts';
import { governedRecords } from './generate/governed.ts';
import { otlpRecords } from './generate/otlp.ts';
import { FLOOR, measureSideBySide } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

export const EVENTS = 100_000;
export const GENERATORS = {
  Context: contextRecords,
  governed: governedRecords,
  agbrowse: agbrowseRecords,
  OTLP: otlpRecords,
  'Claude Code': claudeCodeEvents,
  Codex: codexRecords,
};

export function benchEvents(): void {
  const report = scratchPath('report.html');
  const [small] = measureSideBySide([BIN, 'fixtures/context/docs-build-fails', '-o', report]);
  printFigure('A small trace: time', small!.seconds, 's');
  printFigure('A small trace: report', statSync(report).size / 1000, 'kB', 300);

  for (const [format, generate] of Object.entries(GENERATORS)) {
    const trace = writeRecords('trace.jsonl', generate(EVENTS, seededRandom(1)));
    const [floor, ours] = measureSideBySide([FLOOR, trace], [BIN, trace, '-o', report]);
    const work = `100,000 ${format} events`;
    printFigure(`${work} (${megabytesOf(trace)} MB): time`, ours!.seconds, 's');
    printFigure(`${work}: against the floor`, ours!.seconds / floor!.seconds, '×', 3);
    printFigure(`${work}: peak memory`, ours!.megabytes, 'MB');
    printFigure(`${work}: report`, statSync(report).size / 1e6, 'MB', 25);
  }
}

/** An event is one record, so the session can end within a turn. */
function* claudeCodeEvents(count: number, random: () => number): Generator<object> {
  let left = count;
  for (const record of claudeCodeRecords(count, random)) {
    yield record;
    if (--left === 0) return;
  }
}

function megabytesOf(path: string): number {
  return Math.round(statSync(path).size / 1e6);
}
