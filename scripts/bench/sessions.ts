import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../../src/model/units.ts';
import { claudeCodeRecords } from './generate/claude-code.ts';
import { measureSideBySide } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

const TURNS = Number(process.env.BENCH_TURNS ?? 20_000);
const PEER = 'claude-replay@0.9.0';

export function benchSessions(): void {
  const session = writeRecords('session.jsonl', claudeCodeRecords(TURNS, seededRandom(1)));
  const reports = ['peer.html', 'default.html', 'content.html'].map(scratchPath);
  const measured = measureSideBySide(
    [installPeer(), session, '-o', reports[0]!],
    [BIN, session, '-o', reports[1]!],
    [BIN, session, '--include-content', '-o', reports[2]!],
  );

  const size = Math.round(statSync(session).size / 1e6);
  const work = `${formatCount(TURNS)} Claude Code turns (${size} MB)`;
  [PEER, 'by default', 'with content'].forEach((name, index) => {
    printFigure(`${work}, ${name}: time`, measured[index]!.seconds, 's');
    printFigure(`${work}, ${name}: peak memory`, measured[index]!.megabytes, 'MB');
    printFigure(`${work}, ${name}: report`, statSync(reports[index]!).size / 1e6, 'MB');
  });
  const [peer, byDefault, withContent] = measured;
  printFigure(`By default, against ${PEER}: time`, byDefault!.seconds / peer!.seconds, '×', 1);
  printFigure(`By default, against ${PEER}: peak memory`, byDefault!.megabytes / peer!.megabytes, '×', 1);
  printFigure(`With content, against ${PEER}: time`, withContent!.seconds / peer!.seconds, '×', 1.5);
}

/** Into the scratch folder, so that it is no dependency of this package. Returns its command. */
function installPeer(): string {
  const folder = scratchPath('peer');
  execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', PEER]);
  return join(folder, 'node_modules/claude-replay/bin/claude-replay.mjs');
}
