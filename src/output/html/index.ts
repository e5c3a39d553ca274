import { renderPage } from '#page';
import type { Report } from '../../model/report.ts';
import type { Stack } from '../instructions/stacks.ts';
import { assetsFor, styleAlone, viewerAssets } from './assets.ts';
import type { ReportIndex } from './astro-entry.ts';
import { startBlocks } from './blocks.ts';

export async function toHtml(report: Report, stacks: Stack[]): Promise<string> {
  return renderPage('index', {
    report,
    stacks,
    blocks: await startBlocks(report),
    assets: assetsFor(report),
  });
}

export async function toDiffHtml(report: Report): Promise<string> {
  return renderPage('diff', { report, blocks: await startBlocks(report), assets: styleAlone() });
}

export async function toIndexHtml(report: Report, index: ReportIndex): Promise<string> {
  return renderPage('ci', { report, index, blocks: await startBlocks(report), assets: styleAlone() });
}

/** The page that `serve` sends. It asks its server for what changed after `revision`. */
export async function toLiveHtml(report: Report, revision: string): Promise<string> {
  const { instructions, runs } = report;
  const { stacksOf } = await import('../instructions/stacks.ts');
  return renderPage('index', {
    report,
    revision,
    stacks: instructions && stacksOf(instructions, runs),
    blocks: await startBlocks(report),
    assets: viewerAssets('live'),
  });
}
