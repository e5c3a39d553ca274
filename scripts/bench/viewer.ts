import type { Page } from 'playwright-core';
import { AFTER_PAINT, inNewBrowser, openUntil, STEP_ROW } from './browser.ts';
import { callTree } from './generate/call-trees.ts';
import { contextRecords } from './generate/context.ts';
import { measureOnce, median } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

const ROUNDS = 3;
/** The Context generator makes a step of about every 2.7 events. */
const EVENTS_FOR_100_000_STEPS = 272_000;

const REPORTS: Record<string, () => Iterable<object>> = {
  '100,000 steps': () =>
    callTree(100_000, (index) => (index % 20 === 0 ? -1 : index - (index % 20)), seededRandom(1)),
  '100,000 steps on a graph': () => contextRecords(EVENTS_FOR_100_000_STEPS, seededRandom(1)),
  'A chain 5,000 deep': () => callTree(5000, (index) => index - 1, seededRandom(1)),
  '50,000 children': () => callTree(50_001, (index) => (index === 0 ? -1 : 0), seededRandom(1)),
};

const TARGETS = {
  painted: 500,
  usable: 1500,
  seek: 100,
  expand: 100,
  select: 100,
  search: undefined,
  elements: 3000,
};
type Figures = Record<keyof typeof TARGETS, number>;

const FIRST_PAINT = `new Promise((done) => new PerformanceObserver((list) => {
  for (const entry of list.getEntriesByName('first-contentful-paint')) done(entry.startTime);
}).observe({ type: 'paint', buffered: true }))`;

export async function benchViewer(): Promise<void> {
  for (const [name, records] of Object.entries(REPORTS)) {
    const report = scratchPath('viewer.html');
    measureOnce([BIN, writeRecords('trace.jsonl', records()), '-o', report]);
    const rounds: Figures[] = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push(await inNewBrowser((page) => useViewer(page, report)));
    for (const [figure, limit] of Object.entries(TARGETS)) {
      const value = median(rounds.map((each) => each[figure as keyof Figures]));
      printFigure(`${name}: ${figure}`, value, figure === 'elements' ? '' : 'ms', limit);
    }
  }
}

async function useViewer(page: Page, report: string): Promise<Figures> {
  const usable = await openUntil(page, report, STEP_ROW);
  const painted = await page.evaluate<number>(FIRST_PAINT);

  let elements = 0;
  /** From the action to the frame that shows it. */
  const time = async (selector: string, action = 'element.click()'): Promise<number> => {
    const milliseconds = await page.evaluate<number>(`(async () => {
      const element = document.querySelector(${JSON.stringify(selector)});
      const start = performance.now();
      ${action};
      return (await ${AFTER_PAINT}) - start;
    })()`);
    elements = Math.max(elements, await page.locator('*').count());
    return milliseconds;
  };
  const enter = (value: string): string =>
    `element.value = ${value}; element.dispatchEvent(new Event('input'))`;

  const seek = await time('input[type=range]', enter('element.max >> 1'));
  await time('#tab-tree');
  const expand = await time('.icon-expand');
  const select = await time('[role=treeitem][aria-selected=false]');
  const search = await time('input[type=search]', enter('"write"'));
  return { painted, usable, seek, expand, select, search, elements };
}
