import { execFileSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { formatBytes, formatCount } from '../../src/common/units.ts';
import { AFTER_PAINT, inNewBrowser, openUntil, STORY_LINE } from './browser.ts';
import { bulkyClaudeCodeRecords, claudeCodeRecords, SESSION_ID } from './generate/claude-code.ts';
import { measureOnce, measureSideBySide, READING_ALONE } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

const TURNS = { short: 100, long: 20_000, bulky: 5000 };
/** As Claude Code names it, so that every step's path has an id to mask. */
const SESSION_FILE = `${SESSION_ID}.jsonl`;
const PEER = 'claude-replay@0.9.0';
const PEER_TURN = '.turn';
const REPORTS = {
  peer: scratchPath('peer.html'),
  byDefault: scratchPath('default.html'),
  withContent: scratchPath('content.html'),
};

export async function benchSessions(): Promise<void> {
  const peer = installPeer();
  benchShortSession(peer);
  benchLongSession(peer);
  await benchOpening();
  benchBulkySession();
}

function benchShortSession(peerBin: string): void {
  const session = writeRecords(SESSION_FILE, claudeCodeRecords(TURNS.short, seededRandom(1)));
  const [peer, ours, reading] = measureSideBySide(
    [peerBin, session, '-o', REPORTS.peer],
    [BIN, session, '-o', REPORTS.byDefault],
    [BIN, session, READING_ALONE],
  );
  const work = describe(TURNS.short, session);
  printFigure(`${work}, ${PEER}: time`, peer!.seconds, 's');
  printFigure(`${work}, by default: time`, ours!.seconds, 's');
  printFigure(`${work}, by default: report`, statSync(REPORTS.byDefault).size / 1000, 'kB', 350);
  printFigure(`${work}, against ${PEER}: time`, ours!.seconds / peer!.seconds, '×', 2);
  printFigure(`${work}, reading alone against ${PEER}: time`, reading!.seconds / peer!.seconds, '×');
}

function benchLongSession(peerBin: string): void {
  const session = writeRecords(SESSION_FILE, claudeCodeRecords(TURNS.long, seededRandom(1)));
  const measured = measureSideBySide(
    [peerBin, session, '-o', REPORTS.peer],
    [BIN, session, '-o', REPORTS.byDefault],
    [BIN, session, '--include-content', '-o', REPORTS.withContent],
    [BIN, session, READING_ALONE],
  );

  const work = describe(TURNS.long, session);
  [PEER, 'by default', 'with content'].forEach((name, index) => {
    printFigure(`${work}, ${name}: time`, measured[index]!.seconds, 's');
    printFigure(`${work}, ${name}: peak memory`, measured[index]!.megabytes, 'MB');
    printFigure(`${work}, ${name}: report`, statSync(Object.values(REPORTS)[index]!).size / 1e6, 'MB');
  });
  const [peer, byDefault, withContent, reading] = measured;
  printFigure(`By default, against ${PEER}: time`, byDefault!.seconds / peer!.seconds, '×', 0.5);
  printFigure(`By default, against ${PEER}: peak memory`, byDefault!.megabytes / peer!.megabytes, '×', 1);
  printFigure(`With content, against ${PEER}: time`, withContent!.seconds / peer!.seconds, '×', 1.25);
  printFigure(`Reading alone, against ${PEER}: time`, reading!.seconds / peer!.seconds, '×');
}

/** The long session's reports, once each. */
async function benchOpening(): Promise<void> {
  const work = `Opening ${formatCount(TURNS.long)} turns`;
  const peer = await inNewBrowser((page) => openUntil(page, REPORTS.peer, PEER_TURN));
  printFigure(`${work}, ${PEER}: usable`, peer, 'ms');
  const ours = { 'by default': REPORTS.byDefault, 'with content': REPORTS.withContent };
  for (const [name, report] of Object.entries(ours)) {
    const { usable, elements } = await inNewBrowser(async (page) => ({
      usable: await openUntil(page, report, STORY_LINE),
      elements: await mostElementsWhileScrolling(page),
    }));
    printFigure(`${work}, ${name}: story usable`, usable, 'ms', 1500);
    printFigure(`${work}, ${name}: elements while scrolling`, elements, '', 3000);
    printFigure(`${work}, ${name}: against ${PEER}`, usable / peer, '×', 0.1);
  }
}

async function mostElementsWhileScrolling(page: Page): Promise<number> {
  let most = 0;
  for (let tenth = 0; tenth <= 10; tenth++) {
    await page.locator('.story').evaluate((story, share) => story.scrollTo(0, share * story.scrollHeight), tenth / 10);
    await page.evaluate(AFTER_PAINT);
    // Code is coloured after it is first painted.
    await page.waitForTimeout(300);
    most = Math.max(most, await page.locator('*').count());
  }
  return most;
}

function benchBulkySession(): void {
  const session = writeRecords(SESSION_FILE, bulkyClaudeCodeRecords(TURNS.bulky, seededRandom(1)));
  const { seconds, megabytes } = measureOnce([BIN, session, '-o', REPORTS.byDefault]);
  const work = `${describe(TURNS.bulky, session)}, mostly tool output`;
  printFigure(`${work}: time`, seconds, 's');
  printFigure(`${work}: peak memory`, megabytes, 'MB', 500);
  rmSync(session);
}

function describe(turns: number, session: string): string {
  return `${formatCount(turns)} Claude Code turns (${formatBytes(statSync(session).size)})`;
}

/** Into the scratch folder, so that it is no dependency of this package. Returns its command. */
function installPeer(): string {
  const folder = scratchPath('peer');
  execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', PEER]);
  return join(folder, 'node_modules/claude-replay/bin/claude-replay.mjs');
}
