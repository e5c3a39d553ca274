import { renderPage } from '#page';
import { gzip, gzipSync, type GzipOptions } from 'fflate';
import { promisify } from 'node:util';
import { toBlocks, type Block } from '../../model/embedding.ts';
import type { Report } from '../../model/report.ts';
import type { Stack } from '../instructions/stacks.ts';
import { assetsFor, styleAlone } from './assets.ts';
import type { ReportIndex } from './astro-entry.ts';

// fflate, because node:zlib promises no stable bytes across builds and processors.
const GZIP_OPTIONS: GzipOptions = { level: 1, mem: 2, mtime: 0 };
const BYTES_WORTH_A_THREAD = 2_000_000;

const gzipInThread = promisify<Uint8Array, GzipOptions, Uint8Array>(gzip);

export async function toHtml(report: Report, stacks: Stack[]): Promise<string> {
  return renderPage('/', { report, stacks, blocks: await blocksOf(report), assets: await assetsFor(report) });
}

export async function toDiffHtml(report: Report): Promise<string> {
  return renderPage('/diff', { report, blocks: await blocksOf(report), assets: await styleAlone() });
}

export async function toIndexHtml(report: Report, index: ReportIndex): Promise<string> {
  return renderPage('/ci', { report, index, blocks: await blocksOf(report), assets: await styleAlone() });
}

/** The page that `serve` sends. It asks its server for what changed after `revision`. */
export async function toLiveHtml(report: Report, revision: string): Promise<string> {
  const { instructions, runs } = report;
  const { stacksOf } = await import('../instructions/stacks.ts');
  return renderPage('/', {
    report,
    revision,
    stacks: instructions && stacksOf(instructions, runs),
    blocks: await blocksOf(report),
    assets: (await import('#live-assets')).default,
  });
}

export function blocksOf(report: Report): Promise<string[]> {
  return Promise.all(Array.from(toBlocks(report), encode));
}

async function encode(block: Block): Promise<string> {
  const json = Buffer.from(JSON.stringify(block));
  const packed =
    json.length < BYTES_WORTH_A_THREAD
      ? gzipSync(json, GZIP_OPTIONS)
      : await gzipInThread(json, GZIP_OPTIONS);
  return Buffer.from(packed.buffer, packed.byteOffset, packed.length).toString('base64');
}
