import { renderPage } from '#page';
import type { Report } from '../../model/report.ts';
import { isEmpty } from '../../report/empty.ts';
import { abridged } from '../../suite/summary/abridge.ts';
import { opensOnSuite } from '../../suite/summary/index.ts';
import type { Stack } from '../instructions/stacks.ts';
import { assetsFor, styleAlone, viewerAssets } from './assets.ts';
import type { PageData, PageName, ReportIndex } from './astro-entry.ts';
import { compressedBlocks } from './blocks.ts';

/** See components/page/Layout.astro. */
const AFTER_BLOCKS = '<div id="end-of-report">';

export function toHtmlPieces(report: Report, stacks: Stack[], indexLink?: string): Promise<string[]> {
  const suite = opensOnSuite(report) ? {} : undefined;
  return piecesOf('index', { report, stacks, indexLink, suite, assets: assetsFor(report, !!suite) });
}

export function toDiffHtmlPieces(report: Report): Promise<string[]> {
  return piecesOf('diff', { report, assets: styleAlone() });
}

export async function toIndexHtml(report: Report, index: ReportIndex): Promise<string> {
  const short = abridged(report);
  const embedded = short?.report ?? report;
  const suite = { files: [...index.files], abridged: short && { whole: short.whole } };
  const assets = isEmpty(report) ? styleAlone() : assetsFor(embedded, true);
  return (await piecesOf('ci', { report, index, suite, assets }, embedded)).join('');
}

/** The page that `serve` sends. It asks its server for what changed after `revision`. */
export async function toLiveHtml(report: Report, revision: string): Promise<string> {
  const { instructions, runs } = report;
  const { stacksOf } = await import('../instructions/stacks.ts');
  const stacks = instructions && stacksOf(instructions, runs);
  return (await piecesOf('index', { report, revision, stacks, assets: viewerAssets('live') })).join('');
}

/** Joined, one character beyond Latin-1 would have V8 hold all the data at two bytes a character. */
async function piecesOf(name: PageName, data: PageData, embedded = data.report): Promise<string[]> {
  const [blocks, page] = await Promise.all([compressedBlocks(embedded), renderPage(name, data)]);
  const end = page.lastIndexOf(AFTER_BLOCKS);
  const scripts = blocks.flatMap((block) => ['<script type="application/octet-stream">', block, '</script>']);
  return [page.slice(0, end), ...scripts, page.slice(end)];
}
