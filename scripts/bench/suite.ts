import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ReportData } from '../../src/model/report.ts';
import { inNewBrowser, openUntil } from './browser.ts';
import { writeEvalNight } from './generate/harbor.ts';
import { measureOnce } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath } from './workspace.ts';

const SHAPE = { tasks: 500, models: ['model-a', 'model-b', 'model-c', 'model-d'], attempts: 3, calls: 30 };
const NIGHTS = 30;

export async function benchSuite(): Promise<void> {
  const out = scratchPath('suite-reports');
  const [before, tonight] = [NIGHTS - 2, NIGHTS - 1].map((night) => {
    const jobs = scratchPath(`suite-${night}`);
    writeEvalNight(jobs, SHAPE, night);
    return jobs;
  });
  const baseline = scratchPath('suite-baseline.json');
  measureOnce([BIN, before!, '-o', baseline]);
  addEarlierNights(baseline);
  const { seconds, megabytes } = measureOnce([BIN, 'ci', tonight!, '--out-dir', out, '--baseline', baseline]);

  const index = join(out, 'index.html');
  if (!readFileSync(index, 'utf8').includes(`Over ${NIGHTS} nights`))
    throw new Error('The index lacks its history.');
  const work = 'ci on 6,000 runs of 30 calls, with 30 nights';
  printFigure(`${work}: time`, seconds, 's');
  printFigure(`${work}: peak memory`, megabytes, 'MB', 1000);
  printFigure(`${work}: size of the index`, statSync(index).size / 1e6, 'MB', 3);
  const usable = await inNewBrowser((page) => openUntil(page, index, '.task-filters'));
  printFigure(`${work}: index usable`, usable / 1000, 's', 1.5);
}

/** Written into the baseline, since running them all would take many minutes. */
function addEarlierNights(path: string): void {
  const report = JSON.parse(readFileSync(path, 'utf8')) as ReportData;
  const random = seededRandom(1);
  const nights = Array.from({ length: NIGHTS - 2 }, () => ({}));
  const results = report.runs.map(
    ({ key, trial }) => [`${key}\n${trial!.variant}`, { task: key, variant: trial!.variant! }] as const,
  );
  report.history = {
    nights,
    results: Array.from(new Map(results).values(), (place) => {
      const failed = nights.map(() => Math.floor(random() ** 4 * (SHAPE.attempts + 1)));
      return { ...place, failed, passed: failed.map((count) => SHAPE.attempts - count) };
    }),
  };
  writeFileSync(path, JSON.stringify(report));
}
