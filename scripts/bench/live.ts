import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { chromium, type Browser } from 'playwright-core';
import { reportInBlocks } from '../../src/load/stored-page.ts';
import { isSameData } from '../../src/common/align.ts';
import type { Block } from '../../src/report/embedding.ts';
import { applyPatch } from '../../src/report/patch.ts';
import type { ReportData } from '../../src/model/report.ts';
import { formatCount } from '../../src/common/units.ts';
import { CHROMIUM } from '../chromium.ts';
import { agbrowseRecords } from './generate/agbrowse.ts';
import { claudeCodeRecords } from './generate/claude-code.ts';
import { contextRecords } from './generate/context.ts';
import { governedRecords } from './generate/governed.ts';
import { serve, type Server } from './live-server.ts';
import { measureOnce, median } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

const GENERATORS = {
  Context: contextRecords,
  governed: governedRecords,
  agbrowse: agbrowseRecords,
  'Claude Code': claudeCodeRecords,
};
const LARGE = 100_000;
const APPENDS = 9;
const RECORDS_PER_APPEND = 5;
const PAUSE_MS = 300;
const EVENTS_PER_SECOND = 200;
const FLOOD_SECONDS = Number(process.env.BENCH_SECONDS ?? 60);
const IDLE_SECONDS = 5;
const IDLE_ROUNDS = 5;

/** Runs in the page. It gives the time of the first frame that is drawn from all of `records`. */
const watchFor = (records: number): string => `window.shown = new Promise((done) => {
  const main = document.querySelector('main');
  new MutationObserver((_, observer) => {
    if (!main.textContent.includes(': ${formatCount(records)} records')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(Date.now())));
  }).observe(main, { childList: true, characterData: true, subtree: true });
  setTimeout(() => done(Infinity), 10000);
}); 0`;

/** A file of `events`, and the lines that come after them. */
interface GrowingFile {
  path: string;
  written(): number;
  append(records: number): void;
}

export async function benchLive(): Promise<void> {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  for (const [format, generate] of Object.entries(GENERATORS)) {
    for (const events of [1000, LARGE]) {
      const file = growingFile(generate, events, 2 * APPENDS * RECORDS_PER_APPEND);
      const server = await serve(file.path);
      const work = `An append to ${formatCount(events)} ${format} events`;
      await measureAppends(work, server, file);
      if (events === LARGE)
        printFigure(`${work}: shown`, await timeUntilShown(browser, server, file), 'ms', 1000);
      server.stop();
    }
  }
  await browser.close();
  await measureFlood();
}

function growingFile(generate: typeof contextRecords, events: number, more: number): GrowingFile {
  const records: object[] = [];
  for (const record of generate(events + more, seededRandom(1)))
    if (records.push(record) === events + more) break;
  const rest = records.splice(-more).map((record) => `${JSON.stringify(record)}\n`);
  const path = writeRecords('live.jsonl', records);
  return {
    path,
    written: () => records.length + more - rest.length,
    append: (count) => appendFileSync(path, rest.splice(0, count).join('')),
  };
}

async function measureAppends(work: string, server: Server, file: GrowingFile): Promise<void> {
  const rounds: { cpu: number; bytes: number }[] = [];
  for (let round = 0; round < APPENDS; round++) {
    const before = await server.cpuTime();
    file.append(RECORDS_PER_APPEND);
    const [, bytes] = (await once(server.stream, 'patch')) as [unknown, number];
    await sleep(PAUSE_MS);
    rounds.push({ cpu: (await server.cpuTime()) - before, bytes });
  }
  printFigure(`${work}: server CPU`, median(rounds.map(({ cpu }) => cpu)), 'ms');
  printFigure(`${work}: server CPU, the slowest`, Math.max(...rounds.map(({ cpu }) => cpu)), 'ms');
  printFigure(`${work}: sent`, median(rounds.map(({ bytes }) => bytes)) / 1000, 'kB', 20);
}

async function timeUntilShown(browser: Browser, server: Server, file: GrowingFile): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  // Following, the page has to draw the newest step.
  await page.goto(`${server.url}#view=tree&follow=on`);
  await page.locator('[role=treeitem]').first().waitFor();
  const times: number[] = [];
  for (let round = 0; round < APPENDS; round++) {
    await sleep(PAUSE_MS);
    await page.evaluate(watchFor(file.written() + RECORDS_PER_APPEND));
    const start = Date.now();
    file.append(RECORDS_PER_APPEND);
    times.push((await page.evaluate<number>('window.shown')) - start);
  }
  await page.close();
  return median(times);
}

/** What a page would hold after all the patches must be what the command reads from the finished file. */
async function measureFlood(): Promise<void> {
  const total = EVENTS_PER_SECOND * FLOOD_SECONDS;
  const file = growingFile(contextRecords, LARGE, total);
  const server = await serve(file.path);
  let report = reportIn(server.blocks);
  server.stream.on('patch', (patch) => (report = applyPatch(report, patch)));

  const [cpuBefore, start] = [await server.cpuTime(), performance.now()];
  for (let written = 0; written < total; written++) {
    const wait = start + (written * 1000) / EVENTS_PER_SECOND - performance.now();
    if (wait > 0) await sleep(wait);
    file.append(1);
  }
  const busy = (await server.cpuTime()) - cpuBefore;
  await sleep(1000);
  const held = report;

  const json = scratchPath('live.json');
  measureOnce([BIN, file.path, '-o', json]);
  const expected = JSON.parse(readFileSync(json, 'utf8')) as ReportData;
  const steps = new Map(held.runs[0]!.steps.map((step) => [step.id, step]));
  const wrong = expected.runs[0]!.steps.filter((step) => !isSameData(step, steps.get(step.id)));
  const work = `${EVENTS_PER_SECOND} events a second for ${FLOOD_SECONDS} s, after 100,000`;
  printFigure(`${work}: server CPU`, busy / FLOOD_SECONDS / 10, '%');
  printFigure(`${work}: steps lost or wrong 1 s later`, wrong.length, '', 0);
  printFigure(`${work}: reports that differ from the command's`, Number(!isSameData(held, expected)), '', 0);

  printFigure('An idle server: CPU', await idlePercent(server), '%', 1);
  server.stop();
}

/** A median, because V8 compacts its heap once, at a moment of its own, after the work has ended. */
async function idlePercent(server: Server): Promise<number> {
  const percents: number[] = [];
  for (let round = 0; round < IDLE_ROUNDS; round++) {
    const before = await server.cpuTime();
    await sleep(IDLE_SECONDS * 1000);
    percents.push(((await server.cpuTime()) - before) / IDLE_SECONDS / 10);
  }
  return median(percents);
}

function reportIn(blocks: readonly string[]): ReportData {
  const unpacked = blocks.map(
    (block) => JSON.parse(gunzipSync(Buffer.from(block, 'base64')).toString()) as Block,
  );
  return reportInBlocks(unpacked) as unknown as ReportData;
}
