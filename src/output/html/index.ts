import { renderPage } from '#page';
import { gzipSync } from 'fflate';
import { toBlocks, type Block } from '../../model/embedding.ts';
import type { Report } from '../../model/report.ts';

export function toHtml(report: Report): Promise<string> {
  return renderPage({ report, blocks: Array.from(toBlocks(report), encode) });
}

/** fflate, because node:zlib promises no stable bytes across builds and processors. */
function encode(block: Block): string {
  const packed = gzipSync(Buffer.from(JSON.stringify(block)), { level: 1, mtime: 0 });
  return Buffer.from(packed.buffer, packed.byteOffset, packed.length).toString('base64');
}
