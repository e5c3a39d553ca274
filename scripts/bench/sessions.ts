import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { formatBytes, formatCount } from '../../src/common/units.ts';
import { AFTER_PAINT, inNewBrowser, openUntil, STORY_LINE } from './browser.ts';
import {
  bulkyClaudeCodeRecords,
  claudeCodeRecords,
  terseClaudeCodeRecords,
  SESSION_ID,
} from './generate/claude-code.ts';
import { measureOnce, measureSideBySide } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

export const TURNS = { short: 100, long: 20_000, bulky: 5000 };
/** As Claude Code names it, so that every step's path has an id to mask. */
const SESSION_FILE = `${SESSION_ID}.jsonl`;
const PEER = 'claude-replay@0.9.0';
const PEER_TURN = '.turn';
const REPORTS = {
  peer: scratchPath('peer.html'),
  byDefault: scratchPath('default.html'),
  withContent: scratchPath('content.html'),
};

export function benchShortSession(): void {
  const session = writeRecords(SESSION_FILE, claudeCodeRecords(TURNS.short, seededRandom(1)));
  const [peer, ours] = measureSideBySide(peerCall(session), [BIN, session, '-o', REPORTS.byDefault]);
  const work = describe(TURNS.short, session);
  printFigure(`${work}: time`, ours!.seconds, 's');
  printFigure(`${work}: time against ${PEER}`, ours!.seconds / peer!.seconds, '×', 3);
  printFigure(`${work}: report`, statSync(REPORTS.byDefault).size / 1000, 'kB', 350);
}

export function benchLongSession(): void {
  for (const generate of [claudeCodeRecords, terseClaudeCodeRecords]) {
    const session = writeRecords(SESSION_FILE, generate(TURNS.long, seededRandom(1)));
    const [peer, ours] = measureSideBySide(peerCall(session), [BIN, session, '-o', REPORTS.byDefault]);
    const work = describe(TURNS.long, session);
    printFigure(`${work}: time`, ours!.seconds, 's');
    printFigure(`${work}: time against ${PEER}`, ours!.seconds / peer!.seconds, '×', 0.5);
    printFigure(`${work}: peak memory`, ours!.megabytes, 'MB');
    printFigure(`${work}: peak memory against ${PEER}`, ours!.megabytes / peer!.megabytes, '×', 1);
    printFigure(`${work}: report`, statSync(REPORTS.byDefault).size / 1e6, 'MB', 25);
  }
}

/** The long session's reports, once each. */
export async function benchOpening(): Promise<void> {
  const session = writeRecords(SESSION_FILE, claudeCodeRecords(TURNS.long, seededRandom(1)));
  measureOnce(peerCall(session));
  measureOnce([BIN, session, '-o', REPORTS.byDefault]);
  measureOnce([BIN, session, '--include-content', '-o', REPORTS.withContent]);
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
    await page
      .locator('.story')
      .evaluate((story, share) => story.scrollTo(0, share * story.scrollHeight), tenth / 10);
    await page.evaluate(AFTER_PAINT);
    // Code is coloured after it is first painted.
    await page.waitForTimeout(300);
    most = Math.max(most, await page.locator('*').count());
  }
  return most;
}

export function benchBulkySession(): void {
  const measure = (turns: number, session: string, flags: string[], limit?: number): void => {
    const { seconds, megabytes } = measureOnce([BIN, session, ...flags, '-o', REPORTS.byDefault]);
    const work = [describe(turns, session), ...flags].join(' ');
    printFigure(`${work}: time`, seconds, 's');
    printFigure(`${work}: peak memory`, megabytes, 'MB', limit);
  };
  const session = writeRecords(SESSION_FILE, bulkyClaudeCodeRecords(TURNS.bulky, seededRandom(1)));
  measure(TURNS.bulky, session, [], 300);
  measure(TURNS.bulky, session, ['--include-content']);
  // As much to read, and a fifth as much to keep.
  writeRecords(SESSION_FILE, bulkyClaudeCodeRecords(TURNS.bulky / 5, seededRandom(1), 10_000));
  measure(TURNS.bulky / 5, session, ['--include-content'], 500);
  rmSync(session);
}

function describe(turns: number, session: string): string {
  return `${formatCount(turns)} Claude Code turns (${formatBytes(statSync(session).size)})`;
}

/** It is installed into the scratch folder, so that it is no dependency of this package. */
function peerCall(session: string): string[] {
  const folder = scratchPath('peer');
  if (!existsSync(folder))
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', PEER]);
  return [join(folder, 'node_modules/claude-replay/bin/claude-replay.mjs'), session, '-o', REPORTS.peer];
}
