import { rmSync } from 'node:fs';
import { formatCount } from '../../src/common/units.ts';
import { EVENTS, GENERATORS } from './command.ts';
import { bulkyClaudeCodeRecords, claudeCodeRecords } from './generate/claude-code.ts';
import { measureOnce } from './measure.ts';
import { seededRandom } from './random.ts';
import { TURNS } from './sessions.ts';
import { printFigure } from './table.ts';
import { TRAJECTORIES, writeTrajectories } from './trajectories.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

type Generate = (count: number, random: () => number) => Iterable<object>;

export function benchTenfold(): void {
  const traceOf = (generate: Generate) => (count: number) =>
    writeRecords('trace.jsonl', generate(count, seededRandom(1)));
  for (const [format, generate] of Object.entries(GENERATORS))
    compare(`${format} events`, EVENTS, traceOf(generate));
  compare('turns', TURNS.long, traceOf(claudeCodeRecords));
  // Up to 1 GB, since few machines have the room for ten.
  compare('turns of mostly tool output', TURNS.bulky / 10, traceOf(bulkyClaudeCodeRecords));
  compare('trajectories', TRAJECTORIES, (count) => writeTrajectories(count).folder);
}

function compare(things: string, count: number, write: (count: number) => string): void {
  const [small, large] = [count, 10 * count].map((each) => {
    const input = write(each);
    const measured = measureOnce([BIN, input, '-o', scratchPath('report.html')]);
    rmSync(input, { recursive: true });
    return measured;
  });
  const work = `Ten times ${formatCount(count)} ${things}`;
  printFigure(`${work}: time`, large!.seconds / small!.seconds, '×', 11);
  printFigure(`${work}: peak memory`, large!.megabytes, 'MB');
}
