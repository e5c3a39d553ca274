import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { agbrowseRecords } from './generate/agbrowse.ts';
import { measureSideBySide } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

const PASSES = 900;
const FAILURES = 100;

export function benchCi(): void {
  const traces = writeTraces('ci-traces');
  const [plain, compared] = [scratchPath('ci-plain'), scratchPath('ci-compared')];
  const measured = measureSideBySide(
    [BIN, 'ci', traces, '--out-dir', plain],
    [BIN, 'ci', traces, '--out-dir', compared, '--baseline', join(plain, 'report.json')],
  );
  const reports = readdirSync(plain).filter((name) => name.endsWith('.html') && name !== 'index.html');
  if (reports.length !== FAILURES) throw new Error(`ci wrote ${reports.length} reports, not ${FAILURES}.`);

  const work = 'ci on 1,000 traces with 100 failures';
  printFigure(`${work}: time`, measured[0]!.seconds, 's', 10);
  printFigure(`${work}: peak memory`, measured[0]!.megabytes, 'MB');
  printFigure(`${work}, with a baseline: time`, measured[1]!.seconds, 's', 10);
}

function writeTraces(folder: string): string {
  mkdirSync(scratchPath(folder));
  const wanted = { passes: PASSES, failures: FAILURES };
  for (const record of agbrowseRecords(Infinity, seededRandom(1))) {
    const { traceId, steps } = record as { traceId: string; steps: { status?: string }[] };
    const kind = ['error', 'timeout'].includes(steps.at(-1)!.status ?? '') ? 'failures' : 'passes';
    if (wanted[kind]-- > 0) writeRecords(join(folder, `${traceId}.jsonl`), [record]);
    if (wanted.passes <= 0 && wanted.failures <= 0) break;
  }
  return scratchPath(folder);
}
