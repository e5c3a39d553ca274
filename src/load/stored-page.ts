import { gunzipSync } from 'node:zlib';
import { isObject, parseJson, type JsonObject } from '../input/json.ts';
import { LIMITS } from '../input/limits.ts';
import { NoTraceError, UnusableFileError } from '../input/unusable.ts';
import {
  appendRuns,
  attachEvidence,
  attachHashes,
  evidenceOwners,
  OWNERS_PER_EVIDENCE_BLOCK,
  reportFromBlock,
  type Block,
} from '../report/embedding.ts';
import { ColumnCheck, corruptData, tooMuchData } from './column-check.ts';
import { refuseNewerVersion } from './report-version.ts';

// Loose about quotes, case and other attributes, which a program that saves the page again may change.
const GENERATOR = /<meta\s[^<>]{0,100}content=["']?render-trace-report /i;
const BLOCK_START = /<script\s[^<>]{0,100}application\/octet-stream[^<>]{0,100}>/gi;
const ABRIDGED = /<div\s[^<>]{0,100}data-abridged/i;
const END = /<\/html>\s*(?:<!--[^<>]*-->\s*)?$/i;
const END_CHARACTERS = 10_000;

/** The report in one of our pages, not yet validated. Only its data blocks are read: nothing in it is run. */
export function reportInPage(html: string): JsonObject {
  if (!GENERATOR.test(html))
    throw new NoTraceError('it is HTML, but not a report that render-trace-report wrote');
  if (ABRIDGED.test(html))
    throw new UnusableFileError(
      'this index holds only part of a large suite; name the report.json beside it',
    );
  try {
    return reportInBlocks(blocksIn(html));
  } catch (error) {
    if (END.test(html.slice(-END_CHARACTERS)) || !(error instanceof UnusableFileError)) throw error;
    throw new UnusableFileError('the report is truncated; get the file again');
  }
}

function blocksIn(html: string): Block[] {
  const check = new ColumnCheck();
  let bytesLeft: number = LIMITS.recordCharacters;
  return Array.from(html.matchAll(BLOCK_START), (match) => {
    const start = match.index + match[0].length;
    const json = inflate(html.slice(start, html.indexOf('<', start)), bytesLeft);
    bytesLeft -= json.length;
    return check.block(parseJson(json.toString()));
  });
}

function inflate(base64: string, limit: number): Buffer {
  try {
    return gunzipSync(Buffer.from(base64, 'base64'), { maxOutputLength: Math.max(limit, 1) });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooMuchData() : corruptData();
  }
}

export function reportInBlocks([first, ...batches]: Block[]): JsonObject {
  if (!first)
    throw new UnusableFileError("this page holds no report data; name a run's report, or report.json");
  if (first.length !== 1) throw corruptData();
  const report = reportFromBlock(first);
  refuseNewerVersion(report.reportVersion);
  try {
    for (const block of batches.splice(0, first.runBlocks ?? 0)) appendRuns(report, block);
    if (first.hashBlock) attachHashes(report, batches.shift()!);
  } catch {
    throw corruptData();
  }
  const hasSteps = (run: unknown): boolean =>
    isObject(run) && Array.isArray(run.steps) && run.steps.every(isObject);
  if (!Array.isArray(report.runs) || !report.runs.every(hasSteps)) throw corruptData();

  const owners = evidenceOwners(report);
  if (batches.length !== Math.ceil(owners.length / OWNERS_PER_EVIDENCE_BLOCK)) throw corruptData();
  batches.forEach((block, batch) => {
    const left = owners.length - batch * OWNERS_PER_EVIDENCE_BLOCK;
    if (block.length !== Math.min(left, OWNERS_PER_EVIDENCE_BLOCK)) throw corruptData();
    attachEvidence(owners, batch, block);
  });
  return { ...report };
}
