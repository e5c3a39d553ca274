import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes, formatCount } from '../../src/common/units.ts';
import { trajectory } from './generate/swe-agent.ts';
import { FLOOR, measureSideBySide } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath } from './workspace.ts';

export const TRAJECTORIES = 500;
const REPORT = scratchPath('report.html');

export function benchTrajectories(): void {
  const { folder, work } = writeTrajectories(TRAJECTORIES);
  const [floor, ours] = measureSideBySide([FLOOR, folder], [BIN, folder, '-o', REPORT]);
  printFigure(`${work}: time`, ours!.seconds, 's');
  printFigure(`${work}: against the floor`, ours!.seconds / floor!.seconds, '×', 3);
  printFigure(`${work}: peak memory`, ours!.megabytes, 'MB', 500);
  printFigure(`${work}: report`, statSync(REPORT).size / 1e6, 'MB', 25);
}

export function writeTrajectories(count: number): { folder: string; work: string } {
  const folder = scratchPath(`trajectories-${count}`);
  const random = seededRandom(1);
  let bytes = 0;
  mkdirSync(folder, { recursive: true });
  for (let task = 1; task <= count; task++) {
    const text = JSON.stringify(trajectory(random), null, 2);
    writeFileSync(join(folder, `shop__ledger-${task}.traj`), text);
    bytes += text.length;
  }
  return { folder, work: `${formatCount(count)} trajectories (${formatBytes(bytes)})` };
}
